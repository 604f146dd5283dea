package java.lang;

import jfence.internal.Digits;
import jfence.internal.Vm;

/** A boxed {@code short}. */
public final class Short extends Number implements Comparable<Short> {
    public static final short MIN_VALUE = -32768, MAX_VALUE = 32767;
    public static final int SIZE = 16, BYTES = 2;
    public static final Class<Short> TYPE = (Class<Short>) Vm.primitiveClass('S');

    /** Boxing must give one object for each small value (JLS 5.1.7). */
    private static final class Small {
        static final Short[] BOXES = new Short[256];
        static {
            Short[] boxes = BOXES;
            for (int i = 0; i < 256; i++) boxes[i] = new Short((short) (i - 128));
        }
    }

    private final short value;

    public Short(short value) {
        this.value = value;
    }

    public Short(String text) throws NumberFormatException {
        value = parseShort(text);
    }

    public static Short valueOf(short value) {
        return value >= -128 && value < 128 ? Small.BOXES[value + 128] : new Short(value);
    }

    public static Short valueOf(String text) throws NumberFormatException {
        return valueOf(parseShort(text));
    }

    public byte byteValue() {
        return (byte) value;
    }

    public short shortValue() {
        return value;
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

    public int compareTo(Short other) {
        return compare(value, other.value);
    }

    public boolean equals(Object other) {
        return other instanceof Short that && that.value == value;
    }

    public static String toString(short value) {
        return Digits.toString(value);
    }

    public static int hashCode(short value) {
        return value;
    }

    public static Short valueOf(String text, int radix) throws NumberFormatException {
        return valueOf(parseShort(text, radix));
    }

    public static short parseShort(String text) throws NumberFormatException {
        return parseShort(text, 10);
    }

    public static short parseShort(String text, int radix) throws NumberFormatException {
        return (short) NumberParser.narrow(text, radix, MAX_VALUE);
    }

    public static Short decode(String text) throws NumberFormatException {
        return valueOf((short) NumberParser.decode(text, MAX_VALUE));
    }

    public static int compare(short x, short y) {
        return x - y;
    }

    public static int compareUnsigned(short x, short y) {
        return (x & 0xffff) - (y & 0xffff);
    }

    public static int toUnsignedInt(short value) {
        return value & 0xffff;
    }

    public static long toUnsignedLong(short value) {
        return value & 0xffff;
    }

    public static short reverseBytes(short value) {
        return (short) (value << 8 | (value & 0xffff) >> 8);
    }
}
