package java.util.concurrent;

import java.io.Serializable;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import jfence.internal.EntrySet;
import jfence.internal.OrderedMap;
import jfence.internal.Walks;

/** A sorted map for many threads, or a range of one: a view of a {@link SkipList}. */
public class ConcurrentSkipListMap<K, V>
        extends OrderedMap<K, V> implements ConcurrentNavigableMap<K, V>, Cloneable, Serializable {
    /** Not final, since the JDK's map promises nothing to a thread that a race hands it to. */
    private SkipList<K, V> list;
    /** The bounds, in the list's order. Null is none. */
    private final K low, high;
    private final boolean withLow, withHigh, descends;

    private ConcurrentSkipListMap(
            SkipList<K, V> list, K low, boolean withLow, K high, boolean withHigh, boolean descends) {
        this.list = list;
        this.low = low;
        this.withLow = withLow;
        this.high = high;
        this.withHigh = withHigh;
        this.descends = descends;
    }

    public ConcurrentSkipListMap() {
        this((Comparator<? super K>) null);
    }

    public ConcurrentSkipListMap(Comparator<? super K> order) {
        this(new SkipList<K, V>(order), null, true, null, true, false);
    }

    public ConcurrentSkipListMap(Map<? extends K, ? extends V> initial) {
        this();
        putAll(initial);
    }

    public ConcurrentSkipListMap(SortedMap<K, ? extends V> initial) {
        this(initial.comparator());
        putAll(initial);
    }

    private boolean isTooLow(Object key, boolean inclusive) {
        return low != null && list.compare(key, low) < (withLow || !inclusive ? 0 : 1);
    }

    private boolean isTooHigh(Object key, boolean inclusive) {
        return high != null && list.compare(key, high) > (withHigh || !inclusive ? 0 : -1);
    }

    private boolean covers(Object key) {
        return !isTooLow(Objects.requireNonNull(key), true) && !isTooHigh(key, true);
    }

    private K covered(K key) {
        if (!covers(key)) throw new IllegalArgumentException("key out of range");
        return key;
    }

    private Map.Entry<K, V> ifCovered(Map.Entry<K, V> entry) {
        return entry != null && covers(entry.getKey()) ? entry : null;
    }

    protected Map.Entry<K, V> nearest(K key, boolean above, boolean inclusive) {
        Objects.requireNonNull(key);
        if (above != descends ? isTooLow(key, true) : isTooHigh(key, true)) return edge(!above);
        return ifCovered(list.nearest(key, above != descends, inclusive));
    }

    protected Map.Entry<K, V> edge(boolean last) {
        return ifCovered(last == descends ? list.nearest(low, true, withLow) : list.nearest(high, false, withHigh));
    }

    protected Map.Entry<K, V> pollEdge(boolean last) {
        while (true) {
            Map.Entry<K, V> entry = edge(last);
            if (entry == null || remove(entry.getKey(), entry.getValue())) return entry;
        }
    }

    public Comparator<? super K> comparator() {
        return descends ? Collections.reverseOrder(list.order) : list.order;
    }

    public int size() {
        if (low == null && high == null) return list.size();
        int size = 0;
        for (Walk walk = new Walk(); walk.hasNext(); walk.next()) size++;
        return size;
    }

    public void clear() {
        for (K key : keySet()) remove(key);
    }

    public boolean containsKey(Object key) {
        return get(key) != null;
    }

    public V get(Object key) {
        return covers(key) ? list.get(key) : null;
    }

    public V remove(Object key) {
        return covers(key) ? list.replace(key, null, null) : null;
    }

    public boolean remove(Object key, Object value) {
        return covers(key) && value != null && list.replace(key, value, null) != null;
    }

    public V put(K key, V value) {
        return list.put(covered(key), Objects.requireNonNull(value), true);
    }

    public V putIfAbsent(K key, V value) {
        return list.put(covered(key), Objects.requireNonNull(value), false);
    }

    public V replace(K key, V value) {
        return list.replace(covered(key), null, Objects.requireNonNull(value));
    }

    public boolean replace(K key, V expected, V value) {
        return list.replace(covered(key), Objects.requireNonNull(expected), Objects.requireNonNull(value)) != null;
    }

    public ConcurrentSkipListMap<K, V> clone() {
        return new ConcurrentSkipListMap<K, V>(this);
    }

    /** The bounds are in the list's order, and a null one stays as it is. */
    private ConcurrentNavigableMap<K, V> range(K from, boolean withFrom, K to, boolean withTo) {
        if (from != null && isTooLow(from, withFrom) || to != null && isTooHigh(to, withTo))
            throw new IllegalArgumentException("key out of range");
        K least = from == null ? low : from, most = to == null ? high : to;
        if (least != null && most != null && list.compare(least, most) > 0)
            throw new IllegalArgumentException("inconsistent range");
        return new ConcurrentSkipListMap<K, V>(
                list, least, from == null ? withLow : withFrom, most, to == null ? withHigh : withTo, descends);
    }

    private ConcurrentNavigableMap<K, V> view(K from, boolean withFrom, K to, boolean withTo) {
        return descends ? range(to, withTo, from, withFrom) : range(from, withFrom, to, withTo);
    }

    public ConcurrentNavigableMap<K, V> descendingMap() {
        return new ConcurrentSkipListMap<K, V>(list, low, withLow, high, withHigh, !descends);
    }

    public ConcurrentNavigableMap<K, V> subMap(K from, boolean withFrom, K to, boolean withTo) {
        return view(Objects.requireNonNull(from), withFrom, Objects.requireNonNull(to), withTo);
    }

    public ConcurrentNavigableMap<K, V> headMap(K to, boolean inclusive) {
        return view(null, true, Objects.requireNonNull(to), inclusive);
    }

    public ConcurrentNavigableMap<K, V> tailMap(K from, boolean inclusive) {
        return view(Objects.requireNonNull(from), inclusive, null, true);
    }

    public ConcurrentNavigableMap<K, V> subMap(K from, K to) {
        return subMap(from, true, to, false);
    }

    public ConcurrentNavigableMap<K, V> headMap(K to) {
        return headMap(to, false);
    }

    public ConcurrentNavigableMap<K, V> tailMap(K from) {
        return tailMap(from, true);
    }

    public NavigableSet<K> keySet() {
        return navigableKeySet();
    }

    public Set<Map.Entry<K, V>> entrySet() {
        return new EntrySet<K, V>(this) {
            public Iterator<Map.Entry<K, V>> iterator() {
                return new Walk();
            }
        };
    }

    private final class Walk implements Iterator<Map.Entry<K, V>> {
        private Map.Entry<K, V> next = edge(false);
        private Map.Entry<K, V> returned;

        public boolean hasNext() {
            return next != null;
        }

        public Map.Entry<K, V> next() {
            returned = Walks.present(next);
            next = nearest(returned.getKey(), true, false);
            return returned;
        }

        public void remove() {
            if (returned == null) throw new IllegalStateException();
            ConcurrentSkipListMap.this.remove(returned.getKey());
            returned = null;
        }
    }
}
