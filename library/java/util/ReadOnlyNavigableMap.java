package java.util;

/** A view of a navigable map that refuses every change. */
final class ReadOnlyNavigableMap<K, V> extends ReadOnlySortedMap<K, V> implements NavigableMap<K, V> {
    private final NavigableMap<K, V> map;

    ReadOnlyNavigableMap(NavigableMap<K, V> map) {
        super(map);
        this.map = map;
    }

    public Map.Entry<K, V> firstEntry() {
        return map.firstEntry();
    }

    public Map.Entry<K, V> lastEntry() {
        return map.lastEntry();
    }

    public K lowerKey(K key) {
        return map.lowerKey(key);
    }

    public Map.Entry<K, V> lowerEntry(K key) {
        return map.lowerEntry(key);
    }

    public K floorKey(K key) {
        return map.floorKey(key);
    }

    public Map.Entry<K, V> floorEntry(K key) {
        return map.floorEntry(key);
    }

    public K ceilingKey(K key) {
        return map.ceilingKey(key);
    }

    public Map.Entry<K, V> ceilingEntry(K key) {
        return map.ceilingEntry(key);
    }

    public K higherKey(K key) {
        return map.higherKey(key);
    }

    public Map.Entry<K, V> higherEntry(K key) {
        return map.higherEntry(key);
    }

    public Map.Entry<K, V> pollFirstEntry() {
        throw new UnsupportedOperationException();
    }

    public Map.Entry<K, V> pollLastEntry() {
        throw new UnsupportedOperationException();
    }

    public NavigableMap<K, V> descendingMap() {
        return new ReadOnlyNavigableMap<K, V>(map.descendingMap());
    }

    public NavigableMap<K, V> subMap(K from, boolean withFrom, K to, boolean withTo) {
        return new ReadOnlyNavigableMap<K, V>(map.subMap(from, withFrom, to, withTo));
    }

    public NavigableMap<K, V> headMap(K to, boolean inclusive) {
        return new ReadOnlyNavigableMap<K, V>(map.headMap(to, inclusive));
    }

    public NavigableMap<K, V> tailMap(K from, boolean inclusive) {
        return new ReadOnlyNavigableMap<K, V>(map.tailMap(from, inclusive));
    }

    public NavigableSet<K> navigableKeySet() {
        return new ReadOnlyNavigableSet<K>(map.navigableKeySet());
    }

    public NavigableSet<K> descendingKeySet() {
        return navigableKeySet().descendingSet();
    }
}
