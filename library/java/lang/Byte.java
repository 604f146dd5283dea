package java.lang;

import jfence.internal.Digits;
import jfence.internal.Vm;

/** A boxed {@code byte}. */
public final class Byte extends Number implements Comparable<Byte> {
    public static final byte MIN_VALUE = -128, MAX_VALUE = 127;
    public static final int SIZE = 8, BYTES = 1;
    public static final Class<Byte> TYPE = (Class<Byte>) Vm.primitiveClass('B');

    /** Boxing must give one object for each small value (JLS 5.1.7). */
    private static final class Small {
        static final Byte[] BOXES = new Byte[256];
        static {
            Byte[] boxes = BOXES;
            for (int i = 0; i < 256; i++) boxes[i] = new Byte((byte) (i - 128));
        }
    }

    private final byte value;

    public Byte(byte value) {
        this.value = value;
    }

    public Byte(String text) throws NumberFormatException {
        value = parseByte(text);
    }

    public static Byte valueOf(byte value) {
        return Small.BOXES[value + 128];
    }

    public static Byte valueOf(String text) throws NumberFormatException {
        return valueOf(parseByte(text));
    }

    public byte byteValue() {
        return value;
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

    public int compareTo(Byte other) {
        return compare(value, other.value);
    }

    public boolean equals(Object other) {
        return other instanceof Byte that && that.value == value;
    }

    public static String toString(byte value) {
        return Digits.toString(value);
    }

    public static int hashCode(byte value) {
        return value;
    }

    public static Byte valueOf(String text, int radix) throws NumberFormatException {
        return valueOf(parseByte(text, radix));
    }

    public static byte parseByte(String text) throws NumberFormatException {
        return parseByte(text, 10);
    }

    public static byte parseByte(String text, int radix) throws NumberFormatException {
        return (byte) NumberParser.narrow(text, radix, MAX_VALUE);
    }

    public static Byte decode(String text) throws NumberFormatException {
        return valueOf((byte) NumberParser.decode(text, MAX_VALUE));
    }

    public static int compare(byte x, byte y) {
        return x - y;
    }

    public static int compareUnsigned(byte x, byte y) {
        return (x & 0xff) - (y & 0xff);
    }

    public static int toUnsignedInt(byte value) {
        return value & 0xff;
    }

    public static long toUnsignedLong(byte value) {
        return value & 0xff;
    }
}
