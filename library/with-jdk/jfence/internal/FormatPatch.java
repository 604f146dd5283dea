package jfence.internal;

import java.util.Formattable;
import java.util.Formatter;
import java.util.Locale;

final class FormatPatch {
    /**
     * Our own formatter is far quicker to start than the JDK's, which loads a locale's symbols for the first number.
     */
    static void append(StringBuilder out, Locale locale, String format, Object[] arguments) {
        Locale used = locale != null ? locale : Locales.isChanged ? Locale.getDefault(Locale.Category.FORMAT) : null;
        boolean isPlain = used == null || used == Locale.ROOT || used == Locale.US || used == Locale.ENGLISH;
        for (int i = 0; isPlain && arguments != null && i < arguments.length; i++)
            isPlain = !(arguments[i] instanceof Formattable);
        if (isPlain && !formatsTime(format))
            Format.appendOwn(out, null, format, arguments);
        else
            new Formatter(out, used != null ? used : Locale.US).format(format, arguments);
    }

    static char groupingSeparator(Locale locale) {
        return ',';
    }

    static char decimalSeparator(Locale locale) {
        return '.';
    }

    private static boolean formatsTime(String format) {
        for (int at = 0; (at = format.indexOf('%', at)) >= 0; at++) {
            do at++;
            while (at < format.length() && "-#+ ,(<$.0123456789".indexOf(format.charAt(at)) >= 0);
            if (at < format.length() && (format.charAt(at) | ' ') == 't') return true;
        }
        return false;
    }
}
