package java.lang;

import jfence.internal.Decimal;
import jfence.internal.Vm;

/** A boxed {@code float}. */
public final class Float extends Number implements Comparable<Float> {
    public static final float POSITIVE_INFINITY = 1.0f / 0, NEGATIVE_INFINITY = -1.0f / 0, NaN = 0.0f / 0;
    public static final float MAX_VALUE = 0x1.fffffep127f, MIN_NORMAL = 0x1p-126f, MIN_VALUE = 0x1p-149f;
    public static final int MAX_EXPONENT = 127, MIN_EXPONENT = -126, SIZE = 32, BYTES = 4;
    public static final Class<Float> TYPE = (Class<Float>) Vm.primitiveClass('F');

    private final float value;

    public Float(float value) {
        this.value = value;
    }

    public Float(String text) throws NumberFormatException {
        value = parseFloat(text);
    }

    public static Float valueOf(float value) {
        return new Float(value);
    }

    public static Float valueOf(String text) throws NumberFormatException {
        return valueOf(parseFloat(text));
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

    public int compareTo(Float other) {
        return compare(value, other.value);
    }

    public static float sum(float a, float b) {
        return a + b;
    }

    public static float max(float a, float b) {
        return Math.max(a, b);
    }

    public static float min(float a, float b) {
        return Math.min(a, b);
    }

    public Float(double value) {
        this.value = (float) value;
    }

    public static float parseFloat(String text) throws NumberFormatException {
        return (float) NumberParser.floating(text, true);
    }

    public static String toString(float value) {
        return Decimal.toString(value, true);
    }

    public static String toHexString(float value) {
        return Decimal.toHexString(value, true);
    }

    public static boolean isNaN(float value) {
        return value != value;
    }

    public static boolean isInfinite(float value) {
        return value > MAX_VALUE || value < -MAX_VALUE;
    }

    public static boolean isFinite(float value) {
        return value >= -MAX_VALUE && value <= MAX_VALUE;
    }

    public boolean isNaN() {
        return isNaN(value);
    }

    public boolean isInfinite() {
        return isInfinite(value);
    }

    public static native int floatToRawIntBits(float value);
    public static native float intBitsToFloat(int bits);

    public static int floatToIntBits(float value) {
        return value != value ? 0x7fc00000 : floatToRawIntBits(value);
    }

    public static int hashCode(float value) {
        return floatToIntBits(value);
    }

    public boolean equals(Object other) {
        return other instanceof Float that && floatToIntBits(that.value) == floatToIntBits(value);
    }

    /** A total order: -0.0 is below 0.0, and NaN above everything. */
    public static int compare(float x, float y) {
        return x < y ? -1 : x > y ? 1 : Integer.compare(floatToIntBits(x), floatToIntBits(y));
    }
}
