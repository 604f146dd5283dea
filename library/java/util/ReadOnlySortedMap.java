package java.util;

/** A view of a sorted map that refuses every change. */
class ReadOnlySortedMap<K, V> extends ReadOnlyMap<K, V> implements SortedMap<K, V> {
    private final SortedMap<K, V> map;

    ReadOnlySortedMap(SortedMap<K, V> map) {
        super(map);
        this.map = map;
    }

    public Comparator<? super K> comparator() {
        return map.comparator();
    }

    public K firstKey() {
        return map.firstKey();
    }

    public K lastKey() {
        return map.lastKey();
    }

    public SortedMap<K, V> subMap(K from, K to) {
        return new ReadOnlySortedMap<K, V>(map.subMap(from, to));
    }

    public SortedMap<K, V> headMap(K to) {
        return new ReadOnlySortedMap<K, V>(map.headMap(to));
    }

    public SortedMap<K, V> tailMap(K from) {
        return new ReadOnlySortedMap<K, V>(map.tailMap(from));
    }
}
