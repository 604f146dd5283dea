package java.util;

import jfence.internal.Vm;

/** {@link Map#of}, in the order that {@link ImmutableSet} has. */
final class ImmutableMap<K, V> extends ReadOnlyMap<K, V> {
    private ImmutableMap(Map<K, V> map) {
        super(map);
    }

    /** Keys and values alternate. */
    static <K, V> Map<K, V> of(Object... parts) {
        Map<K, V> map = new LinkedHashMap<>();
        long salt = Vm.salt();
        for (int entry = 0; entry < parts.length / 2; entry++) {
            int i = 2 * ImmutableSet.place(entry, parts.length / 2, salt);
            if (map.put((K) Objects.requireNonNull(parts[i]), (V) Objects.requireNonNull(parts[i + 1])) != null)
                throw new IllegalArgumentException("duplicate key: " + parts[i]);
        }
        return new ImmutableMap<K, V>(map);
    }

    static <K, V> Map<K, V> ofEntries(Object[] entries) {
        Object[] parts = new Object[2 * entries.length];
        for (int i = 0; i < entries.length; i++) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) entries[i];
            parts[2 * i] = entry.getKey();
            parts[2 * i + 1] = entry.getValue();
        }
        return of(parts);
    }

    public V get(Object key) {
        return super.get(Objects.requireNonNull(key));
    }

    public boolean containsKey(Object key) {
        return super.containsKey(Objects.requireNonNull(key));
    }
}
