package java.util;

import jfence.internal.Locales;

final class LocalePatch {
    static void setDefault(Locale.Category category, Locale locale) {
        Objects.requireNonNull(category, "Category cannot be NULL");
        Objects.requireNonNull(locale, "Can't set default locale to NULL");
        Locales.isChanged = true;
        if (category == Locale.Category.DISPLAY)
            Locale.defaultDisplayLocale = locale;
        else
            Locale.defaultFormatLocale = locale;
    }
}
