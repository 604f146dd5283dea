package java.lang;

import jfence.internal.Pure;

/** Later releases have these in Java. */
final class StrictMathPatch {
    protected static double sin(double x) {
        return Pure.strictSin(x);
    }

    protected static double cos(double x) {
        return Pure.strictCos(x);
    }

    protected static double tan(double x) {
        return Pure.strictTan(x);
    }

    protected static double asin(double x) {
        return Pure.asin(x);
    }

    protected static double acos(double x) {
        return Pure.acos(x);
    }

    protected static double atan(double x) {
        return Pure.atan(x);
    }

    protected static double atan2(double y, double x) {
        return Pure.atan2(y, x);
    }

    protected static double log(double x) {
        return Pure.strictLog(x);
    }

    protected static double log10(double x) {
        return Pure.log10(x);
    }

    protected static double log1p(double x) {
        return Pure.log1p(x);
    }

    protected static double expm1(double x) {
        return Pure.expm1(x);
    }

    protected static double sinh(double x) {
        return Pure.sinh(x);
    }

    protected static double cosh(double x) {
        return Pure.cosh(x);
    }

    protected static double tanh(double x) {
        return Pure.tanh(x);
    }

    protected static double IEEEremainder(double x, double y) {
        return Pure.remainder(x, y);
    }
}
