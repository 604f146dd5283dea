package jfence.internal;

public final class Locales {
    /** Whether the program has set a default locale. Until then, formatting need not initialise {@code Locale}. */
    public static boolean isChanged;

    private Locales() {}
}
