package java.util;

/** A map whose mappings have an order. */
public interface SequencedMap<K, V> extends Map<K, V> {
    SequencedMap<K, V> reversed();

    private Map.Entry<K, V> first(boolean removes) {
        Iterator<Map.Entry<K, V>> walk = entrySet().iterator();
        if (!walk.hasNext()) return null;
        Map.Entry<K, V> copy = new AbstractMap.SimpleImmutableEntry<K, V>(walk.next());
        if (removes) walk.remove();
        return copy;
    }

    default Map.Entry<K, V> firstEntry() {
        return first(false);
    }

    default Map.Entry<K, V> lastEntry() {
        return reversed().first(false);
    }

    default Map.Entry<K, V> pollFirstEntry() {
        return first(true);
    }

    default Map.Entry<K, V> pollLastEntry() {
        return reversed().first(true);
    }

    default V putFirst(K key, V value) {
        throw new UnsupportedOperationException();
    }

    default V putLast(K key, V value) {
        throw new UnsupportedOperationException();
    }

    default SequencedSet<K> sequencedKeySet() {
        return new SequencedView.OfSet<K>(keySet(), () -> reversed().sequencedKeySet());
    }

    default SequencedCollection<V> sequencedValues() {
        return new SequencedView<V>(values(), () -> reversed().sequencedValues());
    }

    default SequencedSet<Map.Entry<K, V>> sequencedEntrySet() {
        return new SequencedView.OfSet<Map.Entry<K, V>>(entrySet(), () -> reversed().sequencedEntrySet());
    }
}
