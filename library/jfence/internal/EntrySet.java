package jfence.internal;

import java.util.AbstractSet;
import java.util.Map;

/** The entries of a map, as a view. The map supplies the iterator. */
public abstract class EntrySet<K, V> extends AbstractSet<Map.Entry<K, V>> {
    private final Map<K, V> map;

    protected EntrySet(Map<K, V> map) {
        this.map = map;
    }

    public static boolean maps(Map<?, ?> map, Object key, Object value) {
        Object found = map.get(key);
        return value != null ? value.equals(found) : found == null && map.containsKey(key);
    }

    public int size() {
        return map.size();
    }

    public boolean isEmpty() {
        return map.isEmpty();
    }

    public boolean contains(Object other) {
        return other instanceof Map.Entry<?, ?> entry && maps(map, entry.getKey(), entry.getValue());
    }

    public boolean remove(Object other) {
        return other instanceof Map.Entry<?, ?> entry && map.remove(entry.getKey(), entry.getValue());
    }

    public void clear() {
        map.clear();
    }
}
