package jfence.internal;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.DuplicateFormatFlagsException;
import java.util.FormatFlagsConversionMismatchException;
import java.util.IllegalFormatCodePointException;
import java.util.IllegalFormatConversionException;
import java.util.IllegalFormatException;
import java.util.IllegalFormatFlagsException;
import java.util.IllegalFormatPrecisionException;
import java.util.IllegalFormatWidthException;
import java.util.Locale;
import java.util.MissingFormatArgumentException;
import java.util.MissingFormatWidthException;
import java.util.UnknownFormatConversionException;

/** The format strings of {@link java.util.Formatter}, but for dates and times. One object serves one call. */
public final class Format {
    private static final String FLAGS = "-#+ 0,(<";
    private static final int LEFT = 1, ALTERNATE = 2, PLUS = 4, SPACE = 8, ZERO = 16, GROUP = 32, PARENTHESES = 64,
                             PREVIOUS = 128;

    private final StringBuilder out;
    private final String format;
    private final Locale locale;
    private int position;

    // The specifier that was read last. An absent number is -1.
    private int index;
    private int flags;
    private int width;
    private int precision;
    private char conversion;
    private boolean upper;

    private Format(StringBuilder out, Locale locale, String format) {
        this.out = out;
        this.locale = locale;
        this.format = format;
    }

    /** A null locale is the root locale. */
    public static void append(StringBuilder out, Locale locale, String format, Object[] arguments) {
        appendOwn(out, locale, format, arguments);
    }

    /** Beside a JDK, the method above is patched, and leaves only plain cases to this one. */
    static void appendOwn(StringBuilder out, Locale locale, String format, Object[] arguments) {
        Format run = new Format(out, locale, format);
        int start = out.length();
        try {
            run.appendAll(arguments);
        } catch (IllegalFormatException e) {
            // A malformed specifier anywhere counts before a bad argument, and nothing is printed.
            String printed = out.substring(start);
            out.setLength(start);
            for (run.position = 0; (run.position = format.indexOf('%', run.position)) >= 0;) run.readSpecifier();
            out.append(printed);
            throw e;
        }
    }

    private void appendAll(Object[] arguments) {
        int next = 0;
        int last = -1;
        while (position < format.length()) {
            char c = format.charAt(position);
            if (c != '%') {
                out.append(c);
                position++;
                continue;
            }
            int start = position;
            readSpecifier();
            if (conversion == 'n') {
                out.append('\n');
            } else if (conversion == '%') {
                text("%");
            } else {
                if (!has(PREVIOUS)) last = index > 0 ? index - 1 : next++;
                if (last < 0 || arguments != null && last >= arguments.length)
                    throw new MissingFormatArgumentException(format.substring(start, position));
                convert(arguments == null ? null : arguments[last]);
            }
        }
    }

    private void readSpecifier() {
        int start = ++position;
        conversion = peek();
        if (conversion != 's' && conversion != 'd' && conversion != 'n') {
            readLongSpecifier(start);
            return;
        }
        position++;
        index = -1;
        flags = 0;
        width = -1;
        precision = -1;
        upper = false;
    }

    private void readLongSpecifier(int start) {
        index = number();
        if (index >= 0 && peek() == '$') {
            position++;
        } else {
            index = -1;
            position = start;
        }
        flags = 0;
        for (int flag; (peek() <= '0' || peek() == '<') && (flag = FLAGS.indexOf(peek())) >= 0; position++) {
            if (has(1 << flag)) throw new DuplicateFormatFlagsException(flagText(1 << flag));
            flags |= 1 << flag;
        }
        width = number();
        precision = -1;
        boolean malformed = false;
        if (peek() == '.') {
            position++;
            precision = number();
            malformed = precision < 0;
        }
        char c = peek();
        upper = c >= 'A' && c <= 'Z';
        if (malformed || !upper && c != '%' && (c < 'a' || c > 'z'))
            throw new UnknownFormatConversionException(
                    start < format.length() ? format.substring(start, start + 1) : "%");
        position++;
        conversion = upper ? (char) (c + ' ') : c;
        if ("sdfnx%cbegohaSXCBEGHA".indexOf(c) < 0) {
            if (conversion == 't')
                throw (Error) Support.missing("jfence's library lacks dates and times, which %t formats");
            throw new UnknownFormatConversionException(String.valueOf(c));
        }
        if (flags != 0 || precision >= 0 || conversion == 'n') checkSpecifier(start - 1);
    }

    private char peek() {
        return position < format.length() ? format.charAt(position) : 0;
    }

    private int number() {
        int value = -1;
        for (char c = peek(); c >= '0' && c <= '9'; position++, c = peek())
            value = (int) Math.min(Math.max(value, 0) * 10L + (c - '0'), Integer.MAX_VALUE);
        return value;
    }

    private boolean has(int flag) {
        return (flags & flag) != 0;
    }

    private void checkSpecifier(int start) {
        boolean numeric = "doxefga".indexOf(conversion) >= 0;
        if (!numeric && precision >= 0 && "c%n".indexOf(conversion) >= 0)
            throw new IllegalFormatPrecisionException(precision);
        if (conversion == 'n' && width >= 0) throw new IllegalFormatWidthException(width);
        if (conversion == 'n' && flags != 0 || conversion == '%' && has(~LEFT))
            throw new IllegalFormatFlagsException(flagText(flags));
        if (conversion == 'b' || conversion == 'h') forbid(ALTERNATE);
        if (conversion == 'c') forbid(~(LEFT | PREVIOUS));
        if (width < 0 && has(numeric ? LEFT | ZERO : LEFT))
            throw new MissingFormatWidthException(format.substring(start, position));
        if (!numeric) {
            forbid(~(LEFT | PREVIOUS | ALTERNATE));
            return;
        }
        if (has(PLUS) && has(SPACE) || has(LEFT) && has(ZERO)) throw new IllegalFormatFlagsException(flagText(flags));
        if (precision >= 0 && "dox".indexOf(conversion) >= 0) throw new IllegalFormatPrecisionException(precision);
        forbid(conversion == 'd' || conversion == 'g' ? ALTERNATE
                        : conversion == 'f'           ? 0
                        : conversion == 'a'           ? PARENTHESES | GROUP
                                                      : GROUP);
    }

    private void forbid(int forbidden) {
        if (has(forbidden))
            throw new FormatFlagsConversionMismatchException(
                    flagText(Integer.lowestOneBit(flags & forbidden)), conversion);
    }

    private static String flagText(int flags) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < FLAGS.length(); i++) {
            if ((flags >> i & 1) != 0) text.append(FLAGS.charAt(i));
        }
        return text.toString();
    }

    private void convert(Object argument) {
        if (conversion == 'b') {
            text(String.valueOf(argument instanceof Boolean ? argument : (Object) (argument != null)));
        } else if (conversion == 's') {
            forbid(ALTERNATE);
            text(String.valueOf(argument));
        } else if (argument == null) {
            text("null");
        } else if (conversion == 'h') {
            text(Integer.toHexString(argument.hashCode()));
        } else if (conversion == 'c') {
            character(argument);
        } else if (conversion == 'd' || conversion == 'x' || conversion == 'o') {
            integer(argument);
        } else if (argument instanceof Double || argument instanceof Float) {
            floating(((Number) argument).doubleValue());
        } else if (conversion != 'a') {
            bigDecimal(argument);
        } else {
            throw mismatch(argument);
        }
    }

    private RuntimeException mismatch(Object argument) {
        return new IllegalFormatConversionException(conversion, argument.getClass());
    }

    private void text(String text) {
        if (text == null) text = "null";
        justify(precision >= 0 && precision < text.length() ? text.substring(0, precision) : text);
    }

    private void justify(String text) {
        if (upper) text = text.toUpperCase();
        if (has(LEFT)) out.append(text);
        for (int i = text.length(); i < width; i++) out.append(' ');
        if (!has(LEFT)) out.append(text);
    }

    private void character(Object argument) {
        if (argument instanceof Character) {
            text(argument.toString());
            return;
        }
        if (!(argument instanceof Integer || argument instanceof Short || argument instanceof Byte))
            throw mismatch(argument);
        int codePoint = ((Number) argument).intValue();
        if (!Character.isValidCodePoint(codePoint)) throw new IllegalFormatCodePointException(codePoint);
        text(Character.toString(codePoint));
    }

    private void integer(Object argument) {
        int bits = argument instanceof Integer ? 32
                : argument instanceof Long     ? 64
                : argument instanceof Short    ? 16
                : argument instanceof Byte     ? 8
                                               : 0;
        if (bits == 0) {
            bigInteger(argument);
            return;
        }
        long value = ((Number) argument).longValue();
        if (conversion == 'd') {
            if (flags == 0 && width < 0) {
                out.append(value);
                return;
            }
            String digits = String.valueOf(value);
            signed(value < 0, "", grouped(value < 0 ? digits.substring(1) : digits), true);
            return;
        }
        forbid(PARENTHESES);
        forbid(SPACE);
        forbid(PLUS);
        value &= -1L >>> (64 - bits);
        signed(false,
                !has(ALTERNATE)             ? ""
                        : conversion == 'x' ? "0x"
                                            : "0",
                conversion == 'x' ? Long.toHexString(value) : Long.toOctalString(value), true);
    }

    private void bigInteger(Object argument) {
        if (!(argument instanceof BigInteger number)) throw mismatch(argument);
        String digits = number.abs().toString(conversion == 'd' ? 10 : conversion == 'x' ? 16 : 8);
        signed(number.signum() < 0, !has(ALTERNATE) ? "" : conversion == 'x' ? "0x" : "0", grouped(digits), true);
    }

    private void bigDecimal(Object argument) {
        if (!(argument instanceof BigDecimal number)) throw mismatch(argument);
        signed(number.signum() < 0, "", decimal(new Decimal(number.unscaledValue().abs().toString(), number.scale())),
                true);
    }

    private String grouped(String digits) {
        if (!has(GROUP)) return digits;
        char separator = groupingSeparator(locale);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < digits.length(); i++) {
            if (i > 0 && (digits.length() - i) % 3 == 0) text.append(separator);
            text.append(digits.charAt(i));
        }
        return text.toString();
    }

    private void signed(boolean negative, String prefix, String digits, boolean finite) {
        if (!negative && flags == 0) {
            justify(prefix.isEmpty() ? digits : prefix + digits);
            return;
        }
        StringBuilder text = new StringBuilder();
        text.append(negative ? has(PARENTHESES) ? "(" : "-" : has(PLUS) ? "+" : has(SPACE) ? " " : "").append(prefix);
        String suffix = negative && has(PARENTHESES) ? ")" : "";
        if (finite && has(ZERO)) {
            while (text.length() + digits.length() + suffix.length() < width) text.append('0');
        }
        justify(text.append(digits).append(suffix).toString());
    }

    private void floating(double value) {
        if (value != value) {
            justify("NaN");
            return;
        }
        boolean negative = Double.doubleToRawLongBits(value) < 0;
        double magnitude = Math.abs(value);
        if (magnitude == Double.POSITIVE_INFINITY)
            signed(negative, "", "Infinity", false);
        else if (conversion == 'a')
            signed(negative, "0x", hexadecimal(magnitude), true);
        else
            signed(negative, "", decimal(new Decimal(magnitude, false)), true);
    }

    private String hexadecimal(double magnitude) {
        if (precision >= 0) throw (Error) Support.missing("jfence's library lacks %a with a precision");
        return Double.toHexString(magnitude).substring(2);
    }

    private String decimal(Decimal number) {
        int places = precision < 0 ? 6 : precision;
        boolean scientific = conversion == 'e';
        if (conversion == 'g') {
            int significant = Math.max(places, 1);
            number.round(significant);
            scientific = number.exponent() < -4 || number.exponent() >= significant;
            places = significant - 1 - (scientific ? 0 : number.exponent());
        }
        number.round(scientific ? places + 1 : number.exponent() + 1 + places);
        int exponent = number.exponent();
        int units = scientific ? exponent : 0;
        StringBuilder text = new StringBuilder(24);
        number.append(text, exponent > units ? exponent : units, units);
        if (has(GROUP)) text = new StringBuilder(grouped(text.toString()));
        if (places > 0 || has(ALTERNATE)) text.append(decimalSeparator(locale));
        number.append(text, units - 1, units - places);
        if (scientific)
            text.append(exponent < 0 ? "e-" : "e+")
                    .append(Math.abs(exponent) < 10 ? "0" : "")
                    .append(Math.abs(exponent));
        return text.toString();
    }

    static char groupingSeparator(Locale locale) {
        return locale == null ? ',' : locale.groupingSeparator();
    }

    static char decimalSeparator(Locale locale) {
        return locale == null ? '.' : locale.decimalSeparator();
    }
}
