package java.util;

import jfence.internal.EntrySet;
import jfence.internal.Walks;

/** A view, from the end, of part of a sorted map that cannot walk backwards. */
final class ReversedSortedMap<K, V> extends AbstractMap<K, V> implements SortedMap<K, V> {
    private final Map<K, V> map;
    private final ReversedSortedSet<K> keys;

    ReversedSortedMap(Map<K, V> map, ReversedSortedSet<K> keys) {
        this.map = map;
        this.keys = keys;
    }

    public int size() {
        return keys.size();
    }

    public boolean containsKey(Object key) {
        return keys.contains(key);
    }

    public V get(Object key) {
        return containsKey(key) ? map.get(key) : null;
    }

    public V put(K key, V value) {
        if (!keys.isInRange.test(key)) throw new IllegalArgumentException();
        return map.put(key, value);
    }

    public void clear() {
        keys.clear();
    }

    public Set<Map.Entry<K, V>> entrySet() {
        return new EntrySet<K, V>(this) {
            public Iterator<Map.Entry<K, V>> iterator() {
                return Walks.mapped(keys.iterator(), key -> new Through(key));
            }
        };
    }

    private final class Through extends Mapping<K, V> {
        Through(K key) {
            super(key, map.get(key));
        }

        public V setValue(V next) {
            map.put(key, next);
            return super.setValue(next);
        }
    }

    public Comparator<? super K> comparator() {
        return keys.comparator();
    }

    public K firstKey() {
        return keys.first();
    }

    public K lastKey() {
        return keys.last();
    }

    public SortedMap<K, V> headMap(K to) {
        return new ReversedSortedMap<K, V>(map, keys.headSet(to));
    }

    public SortedMap<K, V> tailMap(K from) {
        return new ReversedSortedMap<K, V>(map, keys.tailSet(from));
    }

    public SortedMap<K, V> subMap(K from, K to) {
        return tailMap(from).headMap(to);
    }
}
