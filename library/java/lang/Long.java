package java.lang;

import jfence.internal.Digits;
import jfence.internal.Pure;
import jfence.internal.Vm;

/** A boxed {@code long}. */
public final class Long extends Number implements Comparable<Long> {
    public static final long MIN_VALUE = 1L << 63, MAX_VALUE = ~MIN_VALUE;
    public static final int SIZE = 64, BYTES = 8;
    public static final Class<Long> TYPE = (Class<Long>) Vm.primitiveClass('J');

    /** Boxing must give one object for each small value (JLS 5.1.7). */
    private static final class Small {
        static final Long[] BOXES = new Long[256];
        static {
            Long[] boxes = BOXES;
            for (int i = 0; i < 256; i++) boxes[i] = new Long(i - 128);
        }
    }

    private final long value;

    public Long(long value) {
        this.value = value;
    }

    public Long(String text) throws NumberFormatException {
        value = parseLong(text);
    }

    public static Long valueOf(long value) {
        return value >= -128 && value < 128 ? Small.BOXES[(int) value + 128] : new Long(value);
    }

    public static Long valueOf(String text) throws NumberFormatException {
        return valueOf(parseLong(text));
    }

    public byte byteValue() {
        return (byte) value;
    }

    public short shortValue() {
        return (short) value;
    }

    public int intValue() {
        return (int) value;
    }

    public long longValue() {
        return value;
    }

    public float floatValue() {
        return value;
    }

    public double doubleValue() {
        return value;
    }

    public String toString() {
        return toString(value);
    }

    public int hashCode() {
        return hashCode(value);
    }

    public int compareTo(Long other) {
        return compare(value, other.value);
    }

    public boolean equals(Object other) {
        return other instanceof Long that && that.value == value;
    }

    public static String toString(long value) {
        return Digits.toString(value);
    }

    public static int hashCode(long value) {
        return (int) (value ^ value >>> 32);
    }

    public static Long valueOf(String text, int radix) throws NumberFormatException {
        return valueOf(parseLong(text, radix));
    }

    public static long parseLong(String text) throws NumberFormatException {
        return parseLong(text, 10);
    }

    public static long parseLong(String text, int radix) throws NumberFormatException {
        return NumberParser.signed(text, radix, MAX_VALUE);
    }

    public static Long decode(String text) throws NumberFormatException {
        return valueOf(NumberParser.decode(text, MAX_VALUE));
    }

    public static long sum(long a, long b) {
        return a + b;
    }

    public static long max(long a, long b) {
        return Math.max(a, b);
    }

    public static long min(long a, long b) {
        return Math.min(a, b);
    }

    public static int compare(long x, long y) {
        return x < y ? -1 : x > y ? 1 : 0;
    }

    public static int compareUnsigned(long x, long y) {
        return compare(x ^ MIN_VALUE, y ^ MIN_VALUE);
    }

    public static int signum(long value) {
        return compare(value, 0);
    }

    public static String toString(long value, int radix) {
        return Digits.signed(value, radix);
    }

    public static String toUnsignedString(long value) {
        return toUnsignedString(value, 10);
    }

    public static String toUnsignedString(long value, int radix) {
        return Digits.unsigned(value, radix);
    }

    public static String toHexString(long value) {
        return Digits.ofBits(value, 4);
    }

    public static String toOctalString(long value) {
        return Digits.ofBits(value, 3);
    }

    public static String toBinaryString(long value) {
        return Digits.ofBits(value, 1);
    }

    public static long parseLong(CharSequence text, int begin, int end, int radix) throws NumberFormatException {
        return parseLong(text.subSequence(begin, end).toString(), radix);
    }

    public static long parseUnsignedLong(String text) throws NumberFormatException {
        return parseUnsignedLong(text, 10);
    }

    public static long parseUnsignedLong(String text, int radix) throws NumberFormatException {
        return NumberParser.unsigned(text, radix, true);
    }

    public static Long getLong(String property) {
        return getLong(property, null);
    }

    public static Long getLong(String property, long fallback) {
        return getLong(property, valueOf(fallback));
    }

    public static Long getLong(String property, Long fallback) {
        String text = property == null || property.isEmpty() ? null : System.getProperty(property);
        try {
            return text == null ? fallback : decode(text);
        } catch (NumberFormatException e) {
            return fallback;
        }
    }

    public static native int bitCount(long value);
    public static native int numberOfLeadingZeros(long value);
    public static native int numberOfTrailingZeros(long value);

    public static long highestOneBit(long value) {
        return value == 0 ? 0 : 1L << (63 - numberOfLeadingZeros(value));
    }

    public static long lowestOneBit(long value) {
        return value & -value;
    }

    public static long rotateLeft(long value, int distance) {
        return value << distance | value >>> -distance;
    }

    public static long rotateRight(long value, int distance) {
        return value >>> distance | value << -distance;
    }

    public static long remainderUnsigned(long dividend, long divisor) {
        return dividend - divideUnsigned(dividend, divisor) * divisor;
    }

    public static long divideUnsigned(long dividend, long divisor) {
        if (divisor < 0) return compareUnsigned(dividend, divisor) < 0 ? 0 : 1;
        // Halving the dividend makes it positive, and leaves the quotient at most one short.
        long quotient = (dividend >>> 1) / divisor * 2;
        return compareUnsigned(dividend - quotient * divisor, divisor) < 0 ? quotient : quotient + 1;
    }

    public static long reverseBytes(long value) {
        return Pure.reverseBytes(value);
    }

    public static long reverse(long value) {
        return join(Integer.reverse((int) value), Integer.reverse((int) (value >>> 32)));
    }

    private static long join(int high, int low) {
        return (long) high << 32 | Integer.toUnsignedLong(low);
    }
}
