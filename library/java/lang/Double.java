package java.lang;

import jfence.internal.Decimal;
import jfence.internal.Vm;

/** A boxed {@code double}. */
public final class Double extends Number implements Comparable<Double> {
    public static final double POSITIVE_INFINITY = 1.0 / 0, NEGATIVE_INFINITY = -1.0 / 0, NaN = 0.0 / 0;
    public static final double MAX_VALUE = 0x1.fffffffffffffp1023, MIN_NORMAL = 0x1p-1022, MIN_VALUE = 0x1p-1074;
    public static final int MAX_EXPONENT = 1023, MIN_EXPONENT = -1022, SIZE = 64, BYTES = 8;
    public static final Class<Double> TYPE = (Class<Double>) Vm.primitiveClass('D');

    private final double value;

    public Double(double value) {
        this.value = value;
    }

    public Double(String text) throws NumberFormatException {
        value = parseDouble(text);
    }

    public static Double valueOf(double value) {
        return new Double(value);
    }

    public static Double valueOf(String text) throws NumberFormatException {
        return valueOf(parseDouble(text));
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
        return (long) value;
    }

    public float floatValue() {
        return (float) value;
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

    public int compareTo(Double other) {
        return compare(value, other.value);
    }

    public static double sum(double a, double b) {
        return a + b;
    }

    public static double max(double a, double b) {
        return Math.max(a, b);
    }

    public static double min(double a, double b) {
        return Math.min(a, b);
    }

    public static double parseDouble(String text) throws NumberFormatException {
        return NumberParser.floating(text, false);
    }

    public static String toString(double value) {
        return Decimal.toString(value, false);
    }

    public static String toHexString(double value) {
        return Decimal.toHexString(value, false);
    }

    public static boolean isNaN(double value) {
        return value != value;
    }

    public static boolean isInfinite(double value) {
        return value > MAX_VALUE || value < -MAX_VALUE;
    }

    public static boolean isFinite(double value) {
        return value >= -MAX_VALUE && value <= MAX_VALUE;
    }

    public boolean isNaN() {
        return isNaN(value);
    }

    public boolean isInfinite() {
        return isInfinite(value);
    }

    public static native long doubleToRawLongBits(double value);
    public static native double longBitsToDouble(long bits);

    public static long doubleToLongBits(double value) {
        return value != value ? 0x7ff8000000000000L : doubleToRawLongBits(value);
    }

    public static int hashCode(double value) {
        return Long.hashCode(doubleToLongBits(value));
    }

    public boolean equals(Object other) {
        return other instanceof Double that && doubleToLongBits(that.value) == doubleToLongBits(value);
    }

    /** A total order: -0.0 is below 0.0, and NaN above everything. */
    public static int compare(double x, double y) {
        return x < y ? -1 : x > y ? 1 : Long.compare(doubleToLongBits(x), doubleToLongBits(y));
    }
}
