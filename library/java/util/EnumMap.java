package java.util;

import java.io.Serializable;
import jfence.internal.EntrySet;

/** A map with a slot for each constant of an enum. */
public class EnumMap<K extends Enum<K>, V> extends AbstractMap<K, V> implements Serializable, Cloneable {
    private final Class<K> type;
    private final Mapping<K, V>[] slots;
    private int size;

    public EnumMap(Class<K> type) {
        this.type = type;
        slots = new Mapping[type.getEnumConstants().length];
    }

    public EnumMap(EnumMap<K, ? extends V> initial) {
        this(initial.type);
        putAll(initial);
    }

    public EnumMap(Map<K, ? extends V> initial) {
        this(typeOf(initial));
        putAll(initial);
    }

    private static <K extends Enum<K>> Class<K> typeOf(Map<K, ?> map) {
        if (map instanceof EnumMap) return ((EnumMap<K, ?>) map).type;
        if (map.isEmpty()) throw new IllegalArgumentException("Specified map is empty");
        return map.keySet().iterator().next().getDeclaringClass();
    }

    private Mapping<K, V> find(Object key) {
        if (!(key instanceof Enum<?> constant) || constant.ordinal() >= slots.length) return null;
        Mapping<K, V> slot = slots[constant.ordinal()];
        return slot != null && slot.key == key ? slot : null;
    }

    public int size() {
        return size;
    }

    public boolean containsKey(Object key) {
        return find(key) != null;
    }

    public V get(Object key) {
        Mapping<K, V> slot = find(key);
        return slot == null ? null : slot.value;
    }

    public V put(K key, V value) {
        Mapping<K, V> slot = find(key);
        if (slot != null) return slot.setValue(value);
        if (key.getDeclaringClass() != type) throw new ClassCastException(key.getClass() + " != " + type);
        slots[key.ordinal()] = new AbstractMap.SimpleEntry<K, V>(key, value);
        size++;
        return null;
    }

    public V remove(Object key) {
        Mapping<K, V> slot = find(key);
        if (slot == null) return null;
        slots[slot.key.ordinal()] = null;
        size--;
        return slot.value;
    }

    public void clear() {
        for (int i = 0; i < slots.length; i++) slots[i] = null;
        size = 0;
    }

    public EnumMap<K, V> clone() {
        return new EnumMap<K, V>(this);
    }

    public Set<Map.Entry<K, V>> entrySet() {
        return new EntrySet<K, V>(this) {
            public Iterator<Map.Entry<K, V>> iterator() {
                return new Walk();
            }
        };
    }

    private final class Walk implements Iterator<Map.Entry<K, V>> {
        private int next;
        private Mapping<K, V> returned;

        public boolean hasNext() {
            while (next < slots.length && slots[next] == null) next++;
            return next < slots.length;
        }

        public Map.Entry<K, V> next() {
            if (!hasNext()) throw new NoSuchElementException();
            return returned = slots[next++];
        }

        public void remove() {
            if (returned == null) throw new IllegalStateException();
            EnumMap.this.remove(returned.key);
            returned = null;
        }
    }
}
