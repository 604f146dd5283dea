package java.util;

/** A view of a sorted map that holds a monitor during each call. */
final class SynchronizedSortedMap<K, V> extends SynchronizedMap<K, V> implements SortedMap<K, V> {
    private final SortedMap<K, V> map;

    SynchronizedSortedMap(SortedMap<K, V> map, Object lock) {
        super(map, lock);
        this.map = map;
    }

    public Comparator<? super K> comparator() {
        synchronized (lock) {
            return map.comparator();
        }
    }

    public K firstKey() {
        synchronized (lock) {
            return map.firstKey();
        }
    }

    public K lastKey() {
        synchronized (lock) {
            return map.lastKey();
        }
    }

    public SortedMap<K, V> subMap(K from, K to) {
        synchronized (lock) {
            return new SynchronizedSortedMap<K, V>(map.subMap(from, to), lock);
        }
    }

    public SortedMap<K, V> headMap(K to) {
        synchronized (lock) {
            return new SynchronizedSortedMap<K, V>(map.headMap(to), lock);
        }
    }

    public SortedMap<K, V> tailMap(K from) {
        synchronized (lock) {
            return new SynchronizedSortedMap<K, V>(map.tailMap(from), lock);
        }
    }
}
