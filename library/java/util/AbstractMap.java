package java.util;

import java.io.Serializable;
import java.lang.invoke.VarHandle;
import jfence.internal.EntrySet;
import jfence.internal.KeySet;

/** Builds a map on its set of entries. */
public abstract class AbstractMap<K, V> implements Map<K, V> {
    protected AbstractMap() {}

    public abstract Set<Map.Entry<K, V>> entrySet();

    public int size() {
        return entrySet().size();
    }

    public boolean isEmpty() {
        return size() == 0;
    }

    private Map.Entry<K, V> entryFor(Object key) {
        for (Map.Entry<K, V> entry : entrySet()) {
            if (Objects.equals(key, entry.getKey())) return entry;
        }
        return null;
    }

    public boolean containsKey(Object key) {
        return entryFor(key) != null;
    }

    public V get(Object key) {
        Map.Entry<K, V> entry = entryFor(key);
        return entry == null ? null : entry.getValue();
    }

    public boolean containsValue(Object value) {
        for (Map.Entry<K, V> entry : entrySet()) {
            if (Objects.equals(value, entry.getValue())) return true;
        }
        return false;
    }

    public V put(K key, V value) {
        throw new UnsupportedOperationException();
    }

    public V remove(Object key) {
        for (Iterator<Map.Entry<K, V>> walk = entrySet().iterator(); walk.hasNext();) {
            Map.Entry<K, V> entry = walk.next();
            if (Objects.equals(key, entry.getKey())) {
                V old = entry.getValue();
                walk.remove();
                return old;
            }
        }
        return null;
    }

    public void putAll(Map<? extends K, ? extends V> others) {
        for (Map.Entry<? extends K, ? extends V> entry : others.entrySet()) put(entry.getKey(), entry.getValue());
    }

    public void clear() {
        entrySet().clear();
    }

    public Set<K> keySet() {
        return new KeySet<K>(this);
    }

    public Collection<V> values() {
        return new Values<V>(this);
    }

    public boolean equals(Object other) {
        if (other == this) return true;
if (!(other instanceof Map<?, ?> map) || map.size() != size()) return false;
try {
    for (Map.Entry<K, V> entry : entrySet()) {
        if (!EntrySet.maps(map, entry.getKey(), entry.getValue())) return false;
    }
} catch (ClassCastException | NullPointerException e) {
    return false;
}
return true;
    }

    public int hashCode() {
        int hash = 0;
        for (Map.Entry<K, V> entry : entrySet()) hash += entry.hashCode();
        return hash;
    }

    public String toString() {
        StringBuilder text = new StringBuilder().append('{');
        String separator = "";
        for (Map.Entry<K, V> entry : entrySet()) {
            text.append(separator).append(show(entry.getKey())).append('=').append(show(entry.getValue()));
            separator = ", ";
        }
        return text.append('}').toString();
    }

    private String show(Object part) {
        return part == this ? "(this Map)" : String.valueOf(part);
    }

    protected Object clone() throws CloneNotSupportedException {
        return super.clone();
    }

    /** A key and a value that can change. */
    public static class SimpleEntry<K, V> extends Mapping<K, V> implements Serializable {
        public SimpleEntry(K key, V value) {
            super(key, value);
        }

        public SimpleEntry(Map.Entry<? extends K, ? extends V> entry) {
            super(entry.getKey(), entry.getValue());
        }
    }

    /** A key and a value that cannot change. */
    public static class SimpleImmutableEntry<K, V> extends Mapping<K, V> implements Serializable {
        public SimpleImmutableEntry(K key, V value) {
            super(key, value);
            VarHandle.storeStoreFence();
        }

        public SimpleImmutableEntry(Map.Entry<? extends K, ? extends V> entry) {
            this(entry.getKey(), entry.getValue());
        }

        public V setValue(V value) {
            throw new UnsupportedOperationException();
        }
    }
}
