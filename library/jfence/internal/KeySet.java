package jfence.internal;

import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;

/** The keys of a map, as a view. */
public class KeySet<K> extends AbstractSet<K> {
    private final Map<K, Object> map;

    public KeySet(Map<K, ?> map) {
        this.map = (Map<K, Object>) map;
    }

    public int size() {
        return map.size();
    }

    public boolean isEmpty() {
        return map.isEmpty();
    }

    public boolean contains(Object key) {
        return map.containsKey(key);
    }

    public boolean remove(Object key) {
        if (!map.containsKey(key)) return false;
        map.remove(key);
        return true;
    }

    public void clear() {
        map.clear();
    }

    public Iterator<K> iterator() {
        return Walks.mapped(map.entrySet().iterator(), entry -> entry.getKey());
    }
}
