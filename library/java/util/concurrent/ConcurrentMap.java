package java.util.concurrent;

import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A map whose compound operations are atomic. The defaults retry until a conditional update succeeds. */
public interface ConcurrentMap<K, V> extends Map<K, V> {
    V putIfAbsent(K key, V value);
    boolean remove(Object key, Object value);
    boolean replace(K key, V expected, V value);
    V replace(K key, V value);

    default V getOrDefault(Object key, V fallback) {
        V value = get(key);
        return value != null ? value : fallback;
    }

    default V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        while (true) {
            V old = get(key);
            V value = function.apply(key, old);
            if (old == null ? value == null || putIfAbsent(key, value) == null
                            : value == null ? remove(key, old)
                                            : replace(key, old, value))
                return value;
        }
    }

    default V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        return compute(key, (k, old) -> old != null ? old : function.apply(k));
    }

    default V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        return compute(key, (k, old) -> old == null ? null : function.apply(k, old));
    }

    default V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        Objects.requireNonNull(value);
        return compute(key, (k, old) -> old == null ? value : function.apply(old, value));
    }

    default void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) {
        for (K key : keySet()) computeIfPresent(key, (k, old) -> Objects.requireNonNull(function.apply(k, old)));
    }
}
