package jfence.internal;

import java.util.AbstractMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.SortedMap;

/** Builds a navigable map on two searches. */
public abstract class OrderedMap<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V> {
    protected OrderedMap() {}

    /** The nearest entry above or below the key, or null. */
    protected abstract Map.Entry<K, V> nearest(K key, boolean above, boolean inclusive);
    /** The first or last entry, or null. */
    protected abstract Map.Entry<K, V> edge(boolean last);

    private static <K, V> Map.Entry<K, V> copy(Map.Entry<K, V> entry) {
        return entry == null ? null : new AbstractMap.SimpleImmutableEntry<K, V>(entry);
    }

    private K keyOf(Map.Entry<K, V> entry) {
        return entry == null ? null : entry.getKey();
    }

    public Map.Entry<K, V> lowerEntry(K key) {
        return copy(nearest(key, false, false));
    }

    public Map.Entry<K, V> floorEntry(K key) {
        return copy(nearest(key, false, true));
    }

    public Map.Entry<K, V> ceilingEntry(K key) {
        return copy(nearest(key, true, true));
    }

    public Map.Entry<K, V> higherEntry(K key) {
        return copy(nearest(key, true, false));
    }

    public K lowerKey(K key) {
        return keyOf(nearest(key, false, false));
    }

    public K floorKey(K key) {
        return keyOf(nearest(key, false, true));
    }

    public K ceilingKey(K key) {
        return keyOf(nearest(key, true, true));
    }

    public K higherKey(K key) {
        return keyOf(nearest(key, true, false));
    }

    public Map.Entry<K, V> firstEntry() {
        return copy(edge(false));
    }

    public Map.Entry<K, V> lastEntry() {
        return copy(edge(true));
    }

    public K firstKey() {
        return Walks.present(edge(false)).getKey();
    }

    public K lastKey() {
        return Walks.present(edge(true)).getKey();
    }

    public Map.Entry<K, V> pollFirstEntry() {
        return pollEdge(false);
    }

    public Map.Entry<K, V> pollLastEntry() {
        return pollEdge(true);
    }

    protected Map.Entry<K, V> pollEdge(boolean last) {
        Map.Entry<K, V> entry = copy(edge(last));
        if (entry != null) remove(entry.getKey());
        return entry;
    }

    public boolean isEmpty() {
        return edge(false) == null;
    }

    public SortedMap<K, V> subMap(K from, K to) {
        return subMap(from, true, to, false);
    }

    public SortedMap<K, V> headMap(K to) {
        return headMap(to, false);
    }

    public SortedMap<K, V> tailMap(K from) {
        return tailMap(from, true);
    }

    public Set<K> keySet() {
        return navigableKeySet();
    }

    public NavigableSet<K> navigableKeySet() {
        return new OrderedKeys<K>(this, false);
    }

    public NavigableSet<K> descendingKeySet() {
        return descendingMap().navigableKeySet();
    }
}
