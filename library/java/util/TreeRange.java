package java.util;

import jfence.internal.EntrySet;
import jfence.internal.OrderedMap;
import jfence.internal.Orders;

/** A view of the part of a tree between two bounds, in either direction. */
final class TreeRange<K, V> extends OrderedMap<K, V> {
    private static final class Bound<K> {
        final K key;
        final boolean inclusive;

        Bound(K key, boolean inclusive) {
            this.key = key;
            this.inclusive = inclusive;
        }
    }

    private final TreeMap<K, V> tree;
    /** In the tree's order. Null is no bound. */
    private final Bound<K> low;
    private final Bound<K> high;
    private final boolean reversed;

    TreeRange(TreeMap<K, V> tree, Bound<K> low, Bound<K> high, boolean reversed) {
        this.tree = tree;
        this.low = low;
        this.high = high;
        this.reversed = reversed;
    }

    /** With {@code closed}, a bound's own key is inside. */
    private boolean isBeyond(Object key, boolean above, boolean closed) {
        Bound<K> bound = above ? high : low;
        if (bound == null) return false;
        int side = tree.compare(key, bound.key);
        return side == 0 ? !bound.inclusive && !closed : side > 0 == above;
    }

    private boolean covers(Object key, boolean closed) {
        return !isBeyond(key, false, closed) && !isBeyond(key, true, closed);
    }

    private Map.Entry<K, V> unlessBeyond(Map.Entry<K, V> entry, boolean above) {
        return entry == null || isBeyond(entry.getKey(), above, false) ? null : entry;
    }

    protected Map.Entry<K, V> edge(boolean last) {
        boolean top = last != reversed;
        Bound<K> bound = top ? high : low;
        return unlessBeyond(bound == null ? tree.edge(top) : tree.nearest(bound.key, !top, bound.inclusive), !top);
    }

    protected Map.Entry<K, V> nearest(K key, boolean after, boolean inclusive) {
        boolean above = after != reversed;
        return isBeyond(key, !above, false) ? edge(!after) : unlessBeyond(tree.nearest(key, above, inclusive), above);
    }

    public Comparator<? super K> comparator() {
        return reversed ? Orders.reverse(tree.comparator()) : tree.comparator();
    }

    public boolean containsKey(Object key) {
        return covers(key, false) && tree.containsKey(key);
    }

    public V get(Object key) {
        return covers(key, false) ? tree.get(key) : null;
    }

    public V remove(Object key) {
        return covers(key, false) ? tree.remove(key) : null;
    }

    public V put(K key, V value) {
        if (!covers(key, false)) throw new IllegalArgumentException("key out of range");
        return tree.put(key, value);
    }

    private Iterator<Map.Entry<K, V>> walk() {
        return tree.walk(edge(false), edge(true), !reversed);
    }

    public int size() {
        if (low == null && high == null) return tree.size();
        int count = 0;
        for (Iterator<?> walk = walk(); walk.hasNext(); walk.next()) count++;
        return count;
    }

    public void clear() {
        for (Iterator<?> walk = walk(); walk.hasNext(); walk.remove()) walk.next();
    }

    public Set<Map.Entry<K, V>> entrySet() {
        return new EntrySet<K, V>(this) {
            public Iterator<Map.Entry<K, V>> iterator() {
                return walk();
            }
        };
    }

    private Bound<K> bound(K key, boolean inclusive, String name) {
        tree.compare(key, key);
        if (!covers(key, !inclusive)) throw new IllegalArgumentException(name + " out of range");
        return new Bound<K>(key, inclusive);
    }

    /** The bounds are in this view's order, and null keeps the present one. */
    private NavigableMap<K, V> narrowed(Bound<K> from, Bound<K> to) {
        Bound<K> newLow = reversed ? to : from;
        Bound<K> newHigh = reversed ? from : to;
        if (newLow == null) newLow = low;
        if (newHigh == null) newHigh = high;
        if (newLow != null && newHigh != null && tree.compare(newLow.key, newHigh.key) > 0)
            throw new IllegalArgumentException("fromKey > toKey");
        return new TreeRange<K, V>(tree, newLow, newHigh, reversed);
    }

    public NavigableMap<K, V> descendingMap() {
        return new TreeRange<K, V>(tree, low, high, !reversed);
    }

    public NavigableMap<K, V> subMap(K from, boolean withFrom, K to, boolean withTo) {
        return narrowed(bound(from, withFrom, "fromKey"), bound(to, withTo, "toKey"));
    }

    public NavigableMap<K, V> headMap(K to, boolean inclusive) {
        return narrowed(null, bound(to, inclusive, "toKey"));
    }

    public NavigableMap<K, V> tailMap(K from, boolean inclusive) {
        return narrowed(bound(from, inclusive, "fromKey"), null);
    }
}
