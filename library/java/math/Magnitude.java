package java.math;

import java.util.Arrays;

/** Arithmetic on natural numbers: arrays of 32-bit digits, lowest first, with no zero at the top. */
final class Magnitude {
    static final long DIGIT = 0xffff_ffffL;

    private static final int[] NONE = {};

    private Magnitude() {}

    static int[] of(long unsigned) {
        if (unsigned >>> 32 != 0) return new int[] {(int) unsigned, (int) (unsigned >>> 32)};
        return unsigned == 0 ? NONE : new int[] {(int) unsigned};
    }

    static int[] trimmed(int[] a) {
        int length = a.length;
        while (length > 0 && a[length - 1] == 0) length--;
        return length == a.length ? a : Arrays.copyOf(a, length);
    }

    static long digit(int[] a, int index) {
        return index >= 0 && index < a.length ? a[index] & DIGIT : 0;
    }

    /** Whether it is below 2^62, so that sums and quotients of such numbers fit a long. */
    private static boolean isSmall(int[] a) {
        return a.length < 2 || a.length == 2 && a[1] >>> 30 == 0;
    }

    private static long small(int[] a) {
        return digit(a, 1) << 32 | digit(a, 0);
    }

    static int bits(int[] a) {
        return a.length == 0 ? 0 : 32 * a.length - Integer.numberOfLeadingZeros(a[a.length - 1]);
    }

    static int compare(int[] a, int[] b) {
        if (a.length != b.length) return a.length < b.length ? -1 : 1;
        for (int i = a.length - 1; i >= 0; i--) {
            if (a[i] != b[i]) return Integer.compareUnsigned(a[i], b[i]);
        }
        return 0;
    }

    /** {@code a + sign * b}, which is not negative. */
    static int[] add(int[] a, int[] b, int sign) {
        if (isSmall(a) && isSmall(b)) return of(small(a) + sign * small(b));
        int[] sum = new int[Math.max(a.length, b.length)];
        long carry = 0;
        for (int i = 0; i < sum.length; i++) {
            carry += digit(a, i) + sign * digit(b, i);
            sum[i] = (int) carry;
            carry >>= 32;
        }
        if (carry == 0) return trimmed(sum);
        sum = Arrays.copyOf(sum, sum.length + 1);
        sum[sum.length - 1] = 1;
        return sum;
    }

    static int[] multiply(int[] a, int[] b) {
        if (a.length > b.length) return multiply(b, a);
        if (a.length == 0) return NONE;
        if (b.length == 1) return of((a[0] & DIGIT) * (b[0] & DIGIT));
        if (a.length >= 64) return karatsuba(a, b, b.length / 2 * 32);
        int[] product = new int[(int) ((long) bits(a) + bits(b) + 31 >> 5)];
        for (int i = 0; i < a.length; i++) {
            long factor = a[i] & DIGIT;
            long carry = 0;
            for (int j = 0; j < b.length; j++) {
                carry += factor * (b[j] & DIGIT) + (product[i + j] & DIGIT);
                product[i + j] = (int) carry;
                carry >>>= 32;
            }
            if (carry != 0) product[i + b.length] = (int) carry;
        }
        return trimmed(product);
    }

    private static int[] karatsuba(int[] a, int[] b, int bits) {
        int[] aLow = trimmed(Arrays.copyOf(a, bits / 32));
        int[] bLow = trimmed(Arrays.copyOf(b, bits / 32));
        int[] aHigh = shift(a, -bits);
        int[] bHigh = shift(b, -bits);
        int[] low = multiply(aLow, bLow);
        int[] high = multiply(aHigh, bHigh);
        int[] middle = add(multiply(add(aLow, aHigh, 1), add(bLow, bHigh, 1)), add(low, high, 1), -1);
        return add(shift(add(shift(high, bits), middle, 1), bits), low, 1);
    }

    /** Left, or right if {@code bits} is negative. */
    static int[] shift(int[] a, int bits) {
        int whole = bits >> 5;
        int[] shifted = new int[Math.max(a.length + whole + 1, 0)];
        for (int i = 0; i < shifted.length; i++)
            shifted[i] = (int) ((digit(a, i - whole) << 32 | digit(a, i - whole - 1)) << (bits & 31) >>> 32);
        return trimmed(shifted);
    }

    /** Divides the first digits in place by a positive int, and returns the remainder. */
    static int divideInPlace(int[] a, int length, int divisor) {
        long rest = 0;
        for (int i = length - 1; i >= 0; i--) {
            long both = rest << 32 | a[i] & DIGIT;
            // Division by a constant is a multiplication.
            long quotient = divisor == 1_000_000_000 ? both / 1_000_000_000 : both / divisor;
            a[i] = (int) quotient;
            rest = both - quotient * divisor;
        }
        return (int) rest;
    }

    /** The quotient and the remainder, by long division. */
    static int[][] divide(int[] a, int[] b) {
        if (compare(a, b) < 0) return new int[][] {NONE, a};
        if (isSmall(a)) return new int[][] {of(small(a) / small(b)), of(small(a) % small(b))};
        // With the divisor's top bit set, each digit's estimate is at most two too large.
        int scale = 32 * b.length - bits(b);
        int[] divisor = shift(b, scale);
        int[] rest = Arrays.copyOf(shift(a, scale), a.length + 1);
        int length = b.length;
        int[] quotient = new int[a.length - length + 1];
        for (int at = quotient.length - 1; at >= 0; at--) {
            long top = digit(rest, at + length) << 32 | digit(rest, at + length - 1);
            long estimate = Math.min(Long.divideUnsigned(top, digit(divisor, length - 1)), DIGIT);
            long borrow = 0;
            for (int i = 0; i < length; i++) {
                long taken = estimate * (divisor[i] & DIGIT) + borrow;
                long difference = (rest[at + i] & DIGIT) - (taken & DIGIT);
                rest[at + i] = (int) difference;
                borrow = (taken >>> 32) - (difference >> 32);
            }
            long highest = digit(rest, at + length) - borrow;
            for (; highest < 0; estimate--) {
                long carry = 0;
                for (int i = 0; i < length; i++) {
                    carry += (rest[at + i] & DIGIT) + (divisor[i] & DIGIT);
                    rest[at + i] = (int) carry;
                    carry >>= 32;
                }
                highest += carry;
            }
            rest[at + length] = (int) highest;
            quotient[at] = (int) estimate;
        }
        return new int[][] {trimmed(quotient), shift(trimmed(rest), -scale)};
    }
}
