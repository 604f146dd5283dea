package sun.util.locale.provider;

import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Set;

final class JRELocaleProviderAdapterPatch {
    static Set<String> getLanguageTagSet(JRELocaleProviderAdapter self, String category) {
        return new Tags(self, category);
    }

    /** CLDR has over a thousand, and most programs ask only for the default locale's. */
    private static final class Tags extends AbstractSet<String> {
        private final JRELocaleProviderAdapter adapter;
        private final String category;

        Tags(JRELocaleProviderAdapter adapter, String category) {
            this.adapter = adapter;
            this.category = category;
        }

        private Set<String> all() {
            Set<String> known = adapter.langtagSets.get(category);
            if (known == null) adapter.langtagSets.put(category, known = adapter.createLanguageTagSet(category));
            return known;
        }

        public boolean contains(Object tag) {
            boolean isDefault = "en-US".equals(tag) || "en".equals(tag);
            return isDefault && adapter.getAdapterType() == LocaleProviderAdapter.Type.CLDR || all().contains(tag);
        }

        public Iterator<String> iterator() {
            return all().iterator();
        }

        public int size() {
            return all().size();
        }
    }
}
