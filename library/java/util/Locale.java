package java.util;

import java.io.Serializable;

/** The predefined locales. They change only the separators in formatted numbers. */
public final class Locale implements Cloneable, Serializable {
    public static final Locale ROOT = new Locale("", "", ',');
    public static final Locale ENGLISH = new Locale("en", "", ',');
    public static final Locale US = new Locale("en", "US", ',');
    public static final Locale UK = new Locale("en", "GB", ',');
    public static final Locale CANADA = new Locale("en", "CA", ',');
    public static final Locale GERMAN = new Locale("de", "", '.');
    public static final Locale GERMANY = new Locale("de", "DE", '.');
    public static final Locale ITALIAN = new Locale("it", "", '.');
    public static final Locale ITALY = new Locale("it", "IT", '.');
    public static final Locale FRENCH = new Locale("fr", "", '\u202f');
    public static final Locale FRANCE = new Locale("fr", "FR", '\u202f');
    public static final Locale JAPANESE = new Locale("ja", "", ',');
    public static final Locale JAPAN = new Locale("ja", "JP", ',');
    public static final Locale KOREAN = new Locale("ko", "", ',');
    public static final Locale KOREA = new Locale("ko", "KR", ',');
    public static final Locale CHINESE = new Locale("zh", "", ',');
    public static final Locale CHINA = new Locale("zh", "CN", ',');
    public static final Locale TAIWAN = new Locale("zh", "TW", ',');
    public static final Locale SIMPLIFIED_CHINESE = CHINA, PRC = CHINA, TRADITIONAL_CHINESE = TAIWAN;

    private final String language;
    private final String country;
    private final char grouping;

    private Locale(String language, String country, char grouping) {
        this.language = language;
        this.country = country;
        this.grouping = grouping;
    }

    public static Locale getDefault() {
        return US;
    }

    public String getLanguage() {
        return language;
    }

    public String getCountry() {
        return country;
    }

    public String toLanguageTag() {
        return language.isEmpty() ? "und" : toString().replace('_', '-');
    }

    public final String toString() {
        return country.isEmpty() ? language : language + "_" + country;
    }

    /** For formatting. */
    public char groupingSeparator() {
        return grouping;
    }

    /** For formatting. */
    public char decimalSeparator() {
        return grouping == ',' ? '.' : ',';
    }
}
