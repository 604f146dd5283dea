package java.util;

import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A view of a map that holds a monitor during each call. */
class SynchronizedMap<K, V> implements Map<K, V>, Serializable {
    private final Map<K, V> map;
    final Object lock;

    /** A null lock stands for this view. */
    SynchronizedMap(Map<K, V> map, Object lock) {
        this.lock = lock == null ? this : lock;
        this.map = Objects.requireNonNull(map);
    }

    public boolean equals(Object other) {
        synchronized (lock) {
            return other == this || map.equals(other);
        }
    }

    public int hashCode() {
        synchronized (lock) {
            return map.hashCode();
        }
    }

    public int size() {
        synchronized (lock) {
            return map.size();
        }
    }

    public boolean isEmpty() {
        synchronized (lock) {
            return map.isEmpty();
        }
    }

    public boolean containsKey(Object key) {
        synchronized (lock) {
            return map.containsKey(key);
        }
    }

    public boolean containsValue(Object value) {
        synchronized (lock) {
            return map.containsValue(value);
        }
    }

    public V get(Object key) {
        synchronized (lock) {
            return map.get(key);
        }
    }

    public V getOrDefault(Object key, V fallback) {
        synchronized (lock) {
            return map.getOrDefault(key, fallback);
        }
    }

    public void forEach(BiConsumer<? super K, ? super V> action) {
        synchronized (lock) {
            map.forEach(action);
        }
    }

    public String toString() {
        synchronized (lock) {
            return map.toString();
        }
    }

    public V put(K key, V value) {
        synchronized (lock) {
            return map.put(key, value);
        }
    }

    public V remove(Object key) {
        synchronized (lock) {
            return map.remove(key);
        }
    }

    public void putAll(Map<? extends K, ? extends V> others) {
        synchronized (lock) {
            map.putAll(others);
        }
    }

    public void clear() {
        synchronized (lock) {
            map.clear();
        }
    }

    public void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) {
        synchronized (lock) {
            map.replaceAll(function);
        }
    }

    public V putIfAbsent(K key, V value) {
        synchronized (lock) {
            return map.putIfAbsent(key, value);
        }
    }

    public boolean remove(Object key, Object value) {
        synchronized (lock) {
            return map.remove(key, value);
        }
    }

    public boolean replace(K key, V expected, V value) {
        synchronized (lock) {
            return map.replace(key, expected, value);
        }
    }

    public V replace(K key, V value) {
        synchronized (lock) {
            return map.replace(key, value);
        }
    }

    public V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        synchronized (lock) {
            return map.computeIfAbsent(key, function);
        }
    }

    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        synchronized (lock) {
            return map.computeIfPresent(key, function);
        }
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        synchronized (lock) {
            return map.compute(key, function);
        }
    }

    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        synchronized (lock) {
            return map.merge(key, value, function);
        }
    }

    public Set<K> keySet() {
        return new SynchronizedSet<K>(map.keySet(), lock);
    }

    public Collection<V> values() {
        return new SynchronizedCollection<V>(map.values(), lock);
    }

    public Set<Map.Entry<K, V>> entrySet() {
        return new SynchronizedSet<Map.Entry<K, V>>(map.entrySet(), lock);
    }
}
