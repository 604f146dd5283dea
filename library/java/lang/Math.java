package java.lang;

import java.util.Random;
import jfence.internal.Pure;

/** Arithmetic beyond the operators. The native methods are single instructions. */
public final class Math {
    public static final double E = 2.718281828459045;
    public static final double PI = 3.141592653589793;

    private static final class Generator {
        static final Random SHARED = new Random();
    }

    private Math() {}

    public static native double sqrt(double x);
    public static native double floor(double x);
    public static native double ceil(double x);
    public static native double rint(double x);
    public static native double abs(double x);
    public static native float abs(float x);

    public static double sin(double x) {
        return Pure.sin(x);
    }

    public static double cos(double x) {
        return Pure.cos(x);
    }

    public static double tan(double x) {
        return Pure.tan(x);
    }

    public static double asin(double x) {
        return Pure.asin(x);
    }

    public static double acos(double x) {
        return Pure.acos(x);
    }

    public static double atan(double x) {
        return Pure.atan(x);
    }

    public static double sinh(double x) {
        return Pure.sinh(x);
    }

    public static double cosh(double x) {
        return Pure.cosh(x);
    }

    public static double tanh(double x) {
        return Pure.tanh(x);
    }

    public static double exp(double x) {
        return Pure.exp(x);
    }

    public static double expm1(double x) {
        return Pure.expm1(x);
    }

    public static double log(double x) {
        return Pure.log(x);
    }

    public static double fma(double a, double b, double c) {
        return Pure.fma(a, b, c, false);
    }

    public static float fma(float a, float b, float c) {
        return (float) Pure.fma(a, b, c, true);
    }

    public static double log10(double x) {
        return Pure.log10(x);
    }

    public static double log1p(double x) {
        return Pure.log1p(x);
    }

    public static double cbrt(double x) {
        return Pure.cbrt(x);
    }

    public static double atan2(double y, double x) {
        return Pure.atan2(y, x);
    }

    public static double hypot(double x, double y) {
        return Pure.hypot(x, y);
    }

    public static double pow(double base, double exponent) {
        if (exponent == 2) return base * base;
        if (exponent != exponent || abs(base) == 1 && abs(exponent) == Double.POSITIVE_INFINITY) return Double.NaN;
        return Pure.pow(base, exponent);
    }

    public static double toRadians(double degrees) {
        return degrees * (PI / 180);
    }

    public static double toDegrees(double radians) {
        return radians * (180 / PI);
    }

    public static double random() {
        return Generator.SHARED.nextDouble();
    }

    /** Adding a half before flooring would round twice. */
    public static long round(double x) {
        double below = floor(x);
        return (long) (x - below >= 0.5 ? below + 1 : below);
    }

    public static int round(float x) {
        return (int) floor(x + 0.5);
    }

    public static double IEEEremainder(double x, double y) {
        double divisor = abs(y);
        // Reducing by twice the divisor keeps the parity of the quotient, which settles ties.
        double rest = abs(divisor <= Double.MAX_VALUE / 2 ? x % (2 * divisor) : x % Double.POSITIVE_INFINITY);
        if (y != y) return y;
        if (rest > divisor - rest) {
            rest -= divisor;
            if (rest >= divisor - rest) rest -= divisor;
        }
        return copySign(1.0, x) * rest;
    }

    public static int abs(int x) {
        return x < 0 ? -x : x;
    }

    public static int max(int a, int b) {
        return a > b ? a : b;
    }

    public static int min(int a, int b) {
        return a < b ? a : b;
    }

    public static int floorDiv(int x, int y) {
        int rest = x % y;
        return rest != 0 && (rest ^ y) < 0 ? x / y - 1 : x / y;
    }

    public static int floorMod(int x, int y) {
        int rest = x % y;
        return rest != 0 && (rest ^ y) < 0 ? rest + y : rest;
    }

    public static int addExact(int x, int y) {
        int sum = x + y;
        if (sum < x != y < 0) throw new ArithmeticException("integer overflow");
        return sum;
    }

    public static int subtractExact(int x, int y) {
        int difference = x - y;
        if (difference < x != y > 0) throw new ArithmeticException("integer overflow");
        return difference;
    }

    public static int incrementExact(int x) {
        return addExact(x, 1);
    }

    public static int decrementExact(int x) {
        return subtractExact(x, 1);
    }

    public static int negateExact(int x) {
        return subtractExact(0, x);
    }

    public static int absExact(int x) {
        if (x == Integer.MIN_VALUE)
            throw new ArithmeticException("Overflow to represent absolute value of Integer.MIN_VALUE");
        return abs(x);
    }

    public static long abs(long x) {
        return x < 0 ? -x : x;
    }

    public static long max(long a, long b) {
        return a > b ? a : b;
    }

    public static long min(long a, long b) {
        return a < b ? a : b;
    }

    public static long floorDiv(long x, long y) {
        long rest = x % y;
        return rest != 0 && (rest ^ y) < 0 ? x / y - 1 : x / y;
    }

    public static long floorMod(long x, long y) {
        long rest = x % y;
        return rest != 0 && (rest ^ y) < 0 ? rest + y : rest;
    }

    public static long addExact(long x, long y) {
        long sum = x + y;
        if (sum < x != y < 0) throw new ArithmeticException("long overflow");
        return sum;
    }

    public static long subtractExact(long x, long y) {
        long difference = x - y;
        if (difference < x != y > 0) throw new ArithmeticException("long overflow");
        return difference;
    }

    public static long incrementExact(long x) {
        return addExact(x, 1);
    }

    public static long decrementExact(long x) {
        return subtractExact(x, 1);
    }

    public static long negateExact(long x) {
        return subtractExact(0, x);
    }

    public static long absExact(long x) {
        if (x == Long.MIN_VALUE)
            throw new ArithmeticException("Overflow to represent absolute value of Long.MIN_VALUE");
        return abs(x);
    }

    public static long floorDiv(long x, int y) {
        return floorDiv(x, (long) y);
    }

    public static int floorMod(long x, int y) {
        return (int) floorMod(x, (long) y);
    }

    public static int toIntExact(long x) {
        if (x != (int) x) throw new ArithmeticException("integer overflow");
        return (int) x;
    }

    public static int multiplyExact(int x, int y) {
        return toIntExact((long) x * y);
    }

    public static long multiplyExact(long x, int y) {
        return multiplyExact(x, (long) y);
    }

    public static long multiplyExact(long x, long y) {
        long low = x * y;
        if (multiplyHigh(x, y) != low >> 63) throw new ArithmeticException("long overflow");
        return low;
    }

    public static long multiplyFull(int x, int y) {
        return (long) x * y;
    }

    public static long multiplyHigh(long x, long y) {
        return Pure.multiplyHigh(x, y);
    }

    public static float max(float a, float b) {
        return a > b ? a : b > a ? b : a == 0 && b == 0 || a != b ? a + b : a;
    }

    public static float min(float a, float b) {
        return -max(-a, -b);
    }

    public static float signum(float x) {
        return x > 0 ? 1 : x < 0 ? -1 : x;
    }

    public static float copySign(float magnitude, float sign) {
        return Float.floatToRawIntBits(sign) < 0 ? -abs(magnitude) : abs(magnitude);
    }

    public static int getExponent(float x) {
        return (Float.floatToRawIntBits(abs(x)) >> 23) - Float.MAX_EXPONENT;
    }

    public static float ulp(float x) {
        float size = abs(x);
        return size == Float.MAX_VALUE ? size - nextDown(size) : Float.isFinite(size) ? nextUp(size) - size : size;
    }

    public static float nextUp(float x) {
        if (x != x || x == Float.POSITIVE_INFINITY) return x;
        return x == 0 ? Float.MIN_VALUE : Float.intBitsToFloat(Float.floatToRawIntBits(x) + (x > 0 ? 1 : -1));
    }

    public static float nextDown(float x) {
        return -nextUp(-x);
    }

    public static float nextAfter(float start, double direction) {
        return direction > start    ? nextUp(start)
                : direction < start ? nextDown(start)
                : start != start    ? start
                                    : (float) direction;
    }

    public static double max(double a, double b) {
        return a > b ? a : b > a ? b : a == 0 && b == 0 || a != b ? a + b : a;
    }

    public static double min(double a, double b) {
        return -max(-a, -b);
    }

    public static double signum(double x) {
        return x > 0 ? 1 : x < 0 ? -1 : x;
    }

    public static double copySign(double magnitude, double sign) {
        return Double.doubleToRawLongBits(sign) < 0 ? -abs(magnitude) : abs(magnitude);
    }

    public static int getExponent(double x) {
        return (int) (Double.doubleToRawLongBits(abs(x)) >> 52) - Double.MAX_EXPONENT;
    }

    public static double ulp(double x) {
        double size = abs(x);
        return size == Double.MAX_VALUE ? size - nextDown(size) : Double.isFinite(size) ? nextUp(size) - size : size;
    }

    public static double nextUp(double x) {
        if (x != x || x == Double.POSITIVE_INFINITY) return x;
        return x == 0 ? Double.MIN_VALUE : Double.longBitsToDouble(Double.doubleToRawLongBits(x) + (x > 0 ? 1 : -1));
    }

    public static double nextDown(double x) {
        return -nextUp(-x);
    }

    public static double nextAfter(double start, double direction) {
        return direction > start    ? nextUp(start)
                : direction < start ? nextDown(start)
                : start != start    ? start
                                    : (double) direction;
    }

    public static float scalb(float x, int scale) {
        return (float) (x * powerOfTwo(max(-400, min(400, scale))));
    }

    public static double scalb(double x, int scale) {
        scale = max(-2200, min(2200, scale));
        // The odd step goes first, so that only the last step can round.
        x *= powerOfTwo(scale % 1000);
        for (int steps = abs(scale / 1000); steps > 0; steps--) x *= scale < 0 ? 0x1p-1000 : 0x1p1000;
        return x;
    }

    private static double powerOfTwo(int exponent) {
        return Double.longBitsToDouble((long) (exponent + Double.MAX_EXPONENT) << 52);
    }
}
