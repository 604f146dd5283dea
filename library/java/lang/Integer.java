package java.lang;

import jfence.internal.Digits;
import jfence.internal.Pure;
import jfence.internal.Vm;

/** A boxed {@code int}. */
public final class Integer extends Number implements Comparable<Integer> {
    public static final int MIN_VALUE = 1 << 31, MAX_VALUE = ~MIN_VALUE;
    public static final int SIZE = 32, BYTES = 4;
    public static final Class<Integer> TYPE = (Class<Integer>) Vm.primitiveClass('I');

    /** Boxing must give one object for each small value (JLS 5.1.7). */
    private static final class Small {
        static final Integer[] BOXES = new Integer[256];
        static {
            Integer[] boxes = BOXES;
            for (int i = 0; i < 256; i++) boxes[i] = new Integer(i - 128);
        }
    }

    private final int value;

    public Integer(int value) {
        this.value = value;
    }

    public Integer(String text) throws NumberFormatException {
        value = parseInt(text);
    }

    public static Integer valueOf(int value) {
        return value >= -128 && value < 128 ? Small.BOXES[value + 128] : new Integer(value);
    }

    public static Integer valueOf(String text) throws NumberFormatException {
        return valueOf(parseInt(text));
    }

    public byte byteValue() {
        return (byte) value;
    }

    public short shortValue() {
        return (short) value;
    }

    public int intValue() {
        return value;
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
        return value;
    }

    public int compareTo(Integer other) {
        return compare(value, other.value);
    }

    public boolean equals(Object other) {
        return other instanceof Integer that && that.value == value;
    }

    public static String toString(int value) {
        return Digits.toString(value);
    }

    public static int hashCode(int value) {
        return value;
    }

    public static Integer valueOf(String text, int radix) throws NumberFormatException {
        return valueOf(parseInt(text, radix));
    }

    public static int parseInt(String text) throws NumberFormatException {
        return parseInt(text, 10);
    }

    public static int parseInt(String text, int radix) throws NumberFormatException {
        return (int) NumberParser.signed(text, radix, MAX_VALUE);
    }

    public static Integer decode(String text) throws NumberFormatException {
        return valueOf((int) NumberParser.decode(text, MAX_VALUE));
    }

    public static int sum(int a, int b) {
        return a + b;
    }

    public static int max(int a, int b) {
        return Math.max(a, b);
    }

    public static int min(int a, int b) {
        return Math.min(a, b);
    }

    public static int compare(int x, int y) {
        return x < y ? -1 : x > y ? 1 : 0;
    }

    public static int compareUnsigned(int x, int y) {
        return compare(x ^ MIN_VALUE, y ^ MIN_VALUE);
    }

    public static int signum(int value) {
        return compare(value, 0);
    }

    public static String toString(int value, int radix) {
        return Digits.signed(value, radix);
    }

    public static String toUnsignedString(int value) {
        return toUnsignedString(value, 10);
    }

    public static String toUnsignedString(int value, int radix) {
        return Digits.unsigned(toUnsignedLong(value), radix);
    }

    public static String toHexString(int value) {
        return Digits.ofBits(toUnsignedLong(value), 4);
    }

    public static String toOctalString(int value) {
        return Digits.ofBits(toUnsignedLong(value), 3);
    }

    public static String toBinaryString(int value) {
        return Digits.ofBits(toUnsignedLong(value), 1);
    }

    public static int parseInt(CharSequence text, int begin, int end, int radix) throws NumberFormatException {
        return parseInt(text.subSequence(begin, end).toString(), radix);
    }

    public static int parseUnsignedInt(String text) throws NumberFormatException {
        return parseUnsignedInt(text, 10);
    }

    public static int parseUnsignedInt(String text, int radix) throws NumberFormatException {
        return (int) NumberParser.unsigned(text, radix, false);
    }

    public static Integer getInteger(String property) {
        return getInteger(property, null);
    }

    public static Integer getInteger(String property, int fallback) {
        return getInteger(property, valueOf(fallback));
    }

    public static Integer getInteger(String property, Integer fallback) {
        String text = property == null || property.isEmpty() ? null : System.getProperty(property);
        try {
            return text == null ? fallback : decode(text);
        } catch (NumberFormatException e) {
            return fallback;
        }
    }

    public static native int bitCount(int value);
    public static native int numberOfLeadingZeros(int value);
    public static native int numberOfTrailingZeros(int value);

    public static int highestOneBit(int value) {
        return value == 0 ? 0 : 1 << (31 - numberOfLeadingZeros(value));
    }

    public static int lowestOneBit(int value) {
        return value & -value;
    }

    public static int rotateLeft(int value, int distance) {
        return value << distance | value >>> -distance;
    }

    public static int rotateRight(int value, int distance) {
        return value >>> distance | value << -distance;
    }

    public static int remainderUnsigned(int dividend, int divisor) {
        return dividend - divideUnsigned(dividend, divisor) * divisor;
    }

    public static long toUnsignedLong(int value) {
        return value & 0xffffffffL;
    }

    public static int divideUnsigned(int dividend, int divisor) {
        return (int) (toUnsignedLong(dividend) / toUnsignedLong(divisor));
    }

    public static int reverseBytes(int value) {
        return (int) (Pure.reverseBytes(value) >>> 32);
    }

    public static int reverse(int value) {
        return reverseBytes(swapGroups(swapGroups(swapGroups(value, 0x55555555, 1), 0x33333333, 2), 0x0f0f0f0f, 4));
    }

    private static int swapGroups(int value, int lowGroups, int width) {
        return (value & lowGroups) << width | value >>> width & lowGroups;
    }
}
