package java.util;

import java.io.Serializable;
import jfence.internal.EntrySet;
import jfence.internal.Vm;

/** A map whose keys are equal only if they are the same object. */
public class IdentityHashMap<K, V> extends AbstractMap<K, V> implements Map<K, V>, Serializable, Cloneable {
    private static final class Identity {
        final Object key;

        Identity(Object key) {
            this.key = key;
        }

        public int hashCode() {
            return key == null ? 0 : Vm.identityHashCode(key);
        }

        public boolean equals(Object other) {
            return ((Identity) other).key == key;
        }
    }

    private final HashMap<Identity, Map.Entry<K, V>> entries = new HashMap<>();

    public IdentityHashMap() {}

    public IdentityHashMap(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("expectedMaxSize is negative: " + capacity);
    }

    public IdentityHashMap(Map<? extends K, ? extends V> initial) {
        putAll(initial);
    }

    private V valueOf(Map.Entry<K, V> entry) {
        return entry == null ? null : entry.getValue();
    }

    public int size() {
        return entries.size();
    }

    public boolean containsKey(Object key) {
        return entries.containsKey(new Identity(key));
    }

    public boolean containsValue(Object value) {
        for (V each : values()) {
            if (each == value) return true;
        }
        return false;
    }

    public V get(Object key) {
        return valueOf(entries.get(new Identity(key)));
    }

    public V put(K key, V value) {
        return valueOf(entries.put(new Identity(key), new AbstractMap.SimpleEntry<K, V>(key, value)));
    }

    public V remove(Object key) {
        return valueOf(entries.remove(new Identity(key)));
    }

    public void clear() {
        entries.clear();
    }

    public Object clone() {
        return new IdentityHashMap<K, V>(this);
    }

    public Set<Map.Entry<K, V>> entrySet() {
        return new EntrySet<K, V>(this) {
            public Iterator<Map.Entry<K, V>> iterator() {
                return entries.values().iterator();
            }
        };
    }
}
