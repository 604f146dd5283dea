package jfence.internal;

/** Natives on primitive values that touch no memory, so that they order nothing and never throw. */
public final class Pure {
    private Pure() {}

    public static native long reverseBytes(long x);

    public static native long multiplyHigh(long x, long y);

    public static native double sin(double x);

    public static native double cos(double x);

    public static native double tan(double x);

    public static native double asin(double x);

    public static native double acos(double x);

    public static native double atan(double x);

    public static native double atan2(double y, double x);

    public static native double sinh(double x);

    public static native double cosh(double x);

    public static native double tanh(double x);

    public static native double exp(double x);

    public static native double expm1(double x);

    public static native double log(double x);

    /** As {@code StrictMath} has it, which may differ in the last bit. */
    public static native double strictLog(double x);

    public static native double strictSin(double x);

    public static native double strictCos(double x);

    public static native double strictTan(double x);

    /** That of IEEE 754. */
    public static native double remainder(double x, double y);

    public static native double log10(double x);

    public static native double log1p(double x);

    public static native double cbrt(double x);

    /** With {@code single}, the arguments and the result are floats. */
    public static native double fma(double a, double b, double c, boolean single);

    public static native double hypot(double x, double y);

    /** C's pow, which differs from Java's where the exponent is NaN or infinite. */
    public static native double pow(double base, double exponent);

    /**
     * The fewest decimal digits that identify a positive finite value, which is then
     * digits × 10^exponent, shifted left over the seven low bits of the exponent. With {@code single}, the fewest that
     * identify it as a float.
     */
    public static native long shortestDecimal(double value, boolean single);

    /** The double, or float, nearest to (high × 10^18 + low) × 10^exponent. Neither is negative. */
    public static native double fromDecimal(long high, long low, int exponent, boolean single);

    /** The general category, numbered as {@link Character#getType} numbers it. */
    public static native int characterType(int codePoint);

    /** The full case mapping: up to three code points of 21 bits each, the first lowest. */
    public static native long upperCase(int codePoint);

    public static native long lowerCase(int codePoint);
}
