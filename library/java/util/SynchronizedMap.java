package java.util;

import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A view of a map that holds a monitor during each call. */
class SynchronizedMap<K, V> implements Map<K, V>, Serializable {
    private final Map<K, V> map;

    SynchronizedMap(Map<K, V> map) {
        this.map = Objects.requireNonNull(map);
    }

    public synchronized boolean equals(Object other) {
        return other == this || map.equals(other);
    }

    public synchronized int hashCode() {
        return map.hashCode();
    }

    public synchronized int size() {
        return map.size();
    }

    public synchronized boolean isEmpty() {
        return map.isEmpty();
    }

    public synchronized boolean containsKey(Object key) {
        return map.containsKey(key);
    }

    public synchronized boolean containsValue(Object value) {
        return map.containsValue(value);
    }

    public synchronized V get(Object key) {
        return map.get(key);
    }

    public synchronized V getOrDefault(Object key, V fallback) {
        return map.getOrDefault(key, fallback);
    }

    public synchronized void forEach(BiConsumer<? super K, ? super V> action) {
        map.forEach(action);
    }

    public synchronized String toString() {
        return map.toString();
    }

    public synchronized V put(K key, V value) {
        return map.put(key, value);
    }

    public synchronized V remove(Object key) {
        return map.remove(key);
    }

    public synchronized void putAll(Map<? extends K, ? extends V> others) {
        map.putAll(others);
    }

    public synchronized void clear() {
        map.clear();
    }

    public synchronized void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) {
        map.replaceAll(function);
    }

    public synchronized V putIfAbsent(K key, V value) {
        return map.putIfAbsent(key, value);
    }

    public synchronized boolean remove(Object key, Object value) {
        return map.remove(key, value);
    }

    public synchronized boolean replace(K key, V expected, V value) {
        return map.replace(key, expected, value);
    }

    public synchronized V replace(K key, V value) {
        return map.replace(key, value);
    }

    public synchronized V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        return map.computeIfAbsent(key, function);
    }

    public synchronized V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        return map.computeIfPresent(key, function);
    }

    public synchronized V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        return map.compute(key, function);
    }

    public synchronized V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        return map.merge(key, value, function);
    }

    public Set<K> keySet() {
        return new SynchronizedSet<K>(map.keySet(), this);
    }

    public Collection<V> values() {
        return new SynchronizedCollection<V>(map.values(), this);
    }

    public Set<Map.Entry<K, V>> entrySet() {
        return new SynchronizedSet<Map.Entry<K, V>>(map.entrySet(), this);
    }
}
