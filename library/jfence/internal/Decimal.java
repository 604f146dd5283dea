package jfence.internal;

/** A finite floating-point magnitude as decimal digits, with the point after the first {@code point} of them. */
public final class Decimal {
    /** No trailing zeros, so zero has no digits at all. */
    private char[] digits;
    private int count;
    private int point;

    public Decimal(double magnitude, boolean single) {
        long significand = 0;
        int exponent = 0;
        if (magnitude < 0x1p63 && magnitude == (long) magnitude) {
            // Java 17 gives whole numbers all their digits but those worth under a quarter of the last bit.
            significand = (long) magnitude;
            int spareBits = 64 - Long.numberOfLeadingZeros(significand) - (single ? 24 : 53) - 2;
            long unit = 1;
            while (spareBits > 0 && unit * 10 <= 1L << spareBits) {
                unit *= 10;
                exponent++;
            }
            significand = significand / unit + (unit > 1 && significand % unit >= unit / 2 ? 1 : 0);
        } else if (magnitude == (single ? Float.MIN_VALUE : Double.MIN_VALUE)) {
            // One digit would identify it, but two are always shown, and these are the nearest two.
            significand = single ? 14 : 49;
            exponent = single ? -46 : -325;
        } else {
            long packed = Pure.shortestDecimal(magnitude, single);
            significand = packed >>> 7;
            // The binary exponent, times log10(2), is near enough to supply the exponent's other bits.
            int estimate = (int) (((Double.doubleToRawLongBits(magnitude) >> 52) - 1023) * 1233 >> 12);
            exponent = estimate + ((int) packed - estimate << 25 >> 25);
        }
        count = Digits.length(significand);
        digits = new char[count];
        Digits.write(significand, digits, count);
        point = count + exponent;
        while (count > 0 && digits[count - 1] == '0') count--;
    }

    /** {@code units} × 10^-scale. */
    public Decimal(String units, int scale) {
        digits = units.toCharArray();
        count = digits.length;
        point = units.equals("0") ? 1 : count - scale;
        while (count > 0 && digits[count - 1] == '0') count--;
    }

    /** The power of ten of the first digit. */
    public int exponent() {
        return point - 1;
    }

    /** Rounds half up to this many significant digits. */
    public void round(int kept) {
        if (kept >= count) return;
        boolean up = kept >= 0 && digits[kept] >= '5';
        count = kept < 0 ? 0 : kept;
        if (!up) return;
        while (count > 0 && digits[count - 1] == '9') count--;
        if (count > 0) {
            digits[count - 1]++;
        } else {
            digits[0] = '1';
            count = 1;
            point++;
        }
    }

    /** Appends the digits for the powers of ten from {@code high} down to {@code low}. */
    public void append(StringBuilder text, int high, int low) {
        for (int i = point - 1 - high; i <= point - 1 - low; i++) text.append(i >= 0 && i < count ? digits[i] : '0');
    }

    /** As {@link Double#toString} or, with {@code single}, {@link Float#toString}. */
    public static String toString(double value, boolean single) {
        if (value != value) return "NaN";
        StringBuilder text = new StringBuilder(26);
        if (Double.doubleToRawLongBits(value) < 0) {
            text.append('-');
            value = -value;
        }
        if (value == Double.POSITIVE_INFINITY) return text.append("Infinity").toString();
        Decimal decimal = new Decimal(value, single);
        int first = decimal.point - 1;
        int last = decimal.point - decimal.count;
        boolean scientific = first < -3 || first >= 7;
        int units = scientific ? first : 0;
        decimal.append(text, first > units ? first : units, units);
        decimal.append(text.append('.'), units - 1, last < units ? last : units - 1);
        if (scientific) text.append('E').append(first);
        return text.toString();
    }

    /** As {@link Double#toHexString}. */
    public static String toHexString(double value, boolean single) {
        if (!Double.isFinite(value)) return toString(value, single);
        String sign = Double.doubleToRawLongBits(value) < 0 ? "-" : "";
        value = Math.abs(value);
        if (value == 0) return sign + "0x0.0p0";
        int least = single ? Float.MIN_EXPONENT : Double.MIN_EXPONENT;
        int exponent = Math.max(Math.getExponent(value), least);
        long bits = (long) Math.scalb(value, 52 - exponent);
        String fraction = Long.toHexString(bits | 1L << 52);
        int end = fraction.length();
        while (end > 2 && fraction.charAt(end - 1) == '0') end--;
        return sign + "0x" + (bits >>> 52) + "." + fraction.substring(1, end) + "p" + exponent;
    }
}
