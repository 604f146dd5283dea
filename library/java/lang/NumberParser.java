package java.lang;

import jfence.internal.Pure;

/** Text to numbers. */
final class NumberParser {
    private NumberParser() {}

    /** Parses a number from {@code -max - 1} to {@code max}. */
    static long signed(String text, int radix, long max) {
        check(text, radix);
        char[] chars = text.value;
        boolean negative = chars.length > 0 && chars[0] == '-';
        int next = negative || chars.length > 0 && chars[0] == '+' ? 1 : 0;
        if (next == chars.length) throw bad(text, radix);
        long magnitude = digits(text, next, radix);
        if (magnitude < 0 ? !negative || magnitude != -max - 1 : magnitude - (negative ? 1 : 0) > max)
            throw bad(text, radix);
        return negative ? -magnitude : magnitude;
    }

    /** The digits from {@code start} on, as an unsigned number. */
    private static long digits(String text, int start, int radix) {
        long value = 0;
        for (int i = start; i < text.value.length; i++) {
            char c = text.value[i];
            int digit = c >= '0' && c <= '9' ? c - '0' : Character.digit(c, radix);
            if (digit < 0 || digit >= radix) throw bad(text, radix);
            if (value >>> 58 != 0 && Long.compareUnsigned(value, Long.divideUnsigned(-1L - digit, radix)) > 0)
                throw bad(text, radix);
            value = value * radix + digit;
        }
        return value;
    }

    static long unsigned(String text, int radix, boolean wide) {
        check(text, radix);
        if (text.startsWith("-"))
            throw new NumberFormatException("Illegal leading minus sign on unsigned string " + text + ".");
        int start = text.startsWith("+") ? 1 : 0;
        if (start == text.length()) throw bad(text, radix);
        long value = digits(text, start, radix);
        if (!wide && value >>> 32 != 0)
            throw new NumberFormatException("String value " + text + " exceeds range of unsigned int.");
        return value;
    }

    /** For bytes and shorts. */
    static int narrow(String text, int radix, int max) {
        long value = signed(text, radix, Integer.MAX_VALUE);
        if (value > max || value < -max - 1)
            throw new NumberFormatException("Value out of range. Value:\"" + text + "\" Radix:" + radix);
        return (int) value;
    }

    static long decode(String text, long max) {
        if (text.isEmpty()) throw new NumberFormatException("Zero length string");
        int start = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        int radix = 10;
        if (text.regionMatches(true, start, "0x", 0, 2)) {
            radix = 16;
            start += 2;
        } else if (text.startsWith("#", start)) {
            radix = 16;
            start++;
        } else if (text.startsWith("0", start) && text.length() > start + 1) {
            radix = 8;
            start++;
        }
        if (text.startsWith("-", start) || text.startsWith("+", start))
            throw new NumberFormatException("Sign character in wrong position");
        long value = signed(
                (text.startsWith("-") ? "-" : "") + text.substring(start), radix, Math.max(max, Integer.MAX_VALUE));
        if (value > max || value < -max - 1)
            throw new NumberFormatException("Value " + value + " out of range from input " + text);
        return value;
    }

    private static void check(String text, int radix) {
        if (text == null) throw new NumberFormatException("Cannot parse null string");
        if (radix < Character.MIN_RADIX)
            throw new NumberFormatException("radix " + radix + " less than Character.MIN_RADIX");
        if (radix > Character.MAX_RADIX)
            throw new NumberFormatException("radix " + radix + " greater than Character.MAX_RADIX");
    }

    private static NumberFormatException bad(String text, int radix) {
        return new NumberFormatException(
                "For input string: \"" + text + "\"" + (radix == 10 ? "" : " under radix " + radix));
    }

    static double floating(String given, boolean single) {
        String text = given.trim();
        if (text.isEmpty()) throw new NumberFormatException("empty String");
        char first = text.charAt(0);
        char last = text.charAt(text.length() - 1);
        boolean negative = first == '-';
        String body = negative || first == '+' ? text.substring(1) : text;
        if (last > '9') {
            if (body.equals("NaN")) return Double.NaN;
            if (body.equals("Infinity")) return negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            if ("fFdD".indexOf(last) >= 0) body = body.substring(0, body.length() - 1);
        }
        double value = body.startsWith("0x") || body.startsWith("0X") ? hexadecimal(body, text, single)
                                                                      : decimal(body, text, single);
        return negative ? -value : value;
    }

    /** Keeps 36 digits. The last is made odd if any that were dropped is not zero, so that no false tie appears. */
    private static double decimal(String body, String text, boolean single) {
        long high = 0;
        long low = 0;
        int kept = 0;
        int exponent = 0;
        int next = 0;
        boolean point = false;
        boolean any = false;
        for (; next < body.length(); next++) {
            char c = body.charAt(next);
            if (c == '.') {
                if (point) throw new NumberFormatException("multiple points");
                point = true;
                continue;
            }
            if (c < '0' || c > '9') break;
            any = true;
            if (point) exponent--;
            if (kept == 36) {
                exponent++;
                if (c != '0' && low % 10 == 0) low++;
            } else if (kept > 0 || c != '0') {
                kept++;
                high = high * 10 + low / 100_000_000_000_000_000L;
                low = low % 100_000_000_000_000_000L * 10 + (c - '0');
            }
        }
        if (!any) throw bad(text, 10);
        if (next < body.length()) exponent += exponent(body, next, 'e', text);
        if (single || kept > 15 || exponent < -22 || exponent > 0) return Pure.fromDecimal(high, low, exponent, single);
        // Both numbers are exact, so the quotient is rounded once (Clinger).
        double scale = 1;
        for (; exponent < 0; exponent++) scale *= 10;
        return low / scale;
    }

    private static double hexadecimal(String body, String text, boolean single) {
        long bits = 0;
        int exponent = 0;
        int next = 2;
        boolean point = false;
        boolean any = false;
        for (; next < body.length(); next++) {
            char c = body.charAt(next);
            if (c == '.' && !point) {
                point = true;
                continue;
            }
            int digit = c < 128 ? Character.digit(c, 16) : -1;
            if (digit < 0) break;
            any = true;
            if (point) exponent -= 4;
            if (bits >>> 58 == 0) {
                bits = bits * 16 + digit;
            } else {
                exponent += 4;
                if (digit != 0) bits |= 1;
            }
        }
        if (!any || next == body.length()) throw bad(text, 10);
        exponent += exponent(body, next, 'p', text);
        return single ? Math.scalb((float) bits, exponent) : Math.scalb((double) bits, exponent);
    }

    private static int exponent(String body, int at, char mark, String text) {
        if ((body.charAt(at++) | ' ') != mark) throw bad(text, 10);
        boolean negative = body.startsWith("-", at);
        if (negative || body.startsWith("+", at)) at++;
        if (at == body.length()) throw bad(text, 10);
        int value = 0;
        for (; at < body.length(); at++) {
            char c = body.charAt(at);
            if (c < '0' || c > '9') throw bad(text, 10);
            value = Math.min(value * 10 + (c - '0'), 100_000_000);
        }
        return negative ? -value : value;
    }
}
