package java.util.spi;

import java.util.Locale;
import sun.util.locale.provider.AvailableLanguageTags;

final class LocaleServiceProviderPatch {
    /** Making a provider's thousand locales is most of the cost of a first calendar, so its tags are asked first. */
    static boolean isSupportedLocale(LocaleServiceProvider self, Locale locale) {
        Locale wanted = locale.stripExtensions();
        if (self instanceof AvailableLanguageTags known) {
            String tag = wanted.toLanguageTag();
            if (known.getAvailableLanguageTags().contains(tag) && Locale.forLanguageTag(tag).equals(wanted)) return true;
        }
        for (Locale available : self.getAvailableLocales()) {
            if (available.stripExtensions().equals(wanted)) return true;
        }
        return false;
    }
}
