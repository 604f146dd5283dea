package jfence.internal;

/** Integers to text. */
public final class Digits {
    private Digits() {}

    public static String toString(long value) {
        char[] text = new char[length(value)];
        write(value, text, text.length);
        return new String(text, true);
    }

    /** The number of decimal digits, and one more for a minus sign. */
    public static int length(long value) {
        // Negative numbers reach further than positive ones, so both methods work on those.
        long negative = value < 0 ? value : -value;
        int digits = 1;
        for (long limit = -10; digits < 19 && negative <= limit; limit *= 10) digits++;
        return value < 0 ? digits + 1 : digits;
    }

    public static void write(long value, char[] text, int end) {
        long rest = value < 0 ? value : -value;
        // Two digits to each division, which is the slow step.
        for (long hundreds; rest <= -100; rest = hundreds) {
            hundreds = rest / 100;
            int pair = (int) (hundreds * 100 - rest);
            int tens = pair * 103 >> 10;
            text[--end] = (char) ('0' + pair - tens * 10);
            text[--end] = (char) ('0' + tens);
        }
        do {
            long quotient = rest / 10;
            text[--end] = (char) ('0' + (quotient * 10 - rest));
            rest = quotient;
        } while (rest != 0);
        if (value < 0) text[end - 1] = '-';
    }

    public static String signed(long value, int radix) {
        return value < 0 ? "-" + unsigned(-value, radix) : unsigned(value, radix);
    }

    public static String unsigned(long value, int radix) {
        if (radix < Character.MIN_RADIX || radix > Character.MAX_RADIX) radix = 10;
        char[] text = new char[64];
        int start = 64;
        do {
            long quotient = value < 0 ? Long.divideUnsigned(value, radix) : value / radix;
            text[--start] = digit((int) (value - quotient * radix));
            value = quotient;
        } while (value != 0);
        return new String(text, start, 64 - start);
    }

    /** In the radix 2^bits. */
    public static String ofBits(long value, int bits) {
        char[] text = new char[(63 - Long.numberOfLeadingZeros(value | 1)) / bits + 1];
        for (int i = text.length - 1; i >= 0; i--, value >>>= bits) text[i] = digit((int) value & ((1 << bits) - 1));
        return new String(text, true);
    }

    public static char digit(int value) {
        // A branch here would often be mispredicted.
        return (char) ('0' + value + (9 - value >> 31 & 'a' - 10 - '0'));
    }
}
