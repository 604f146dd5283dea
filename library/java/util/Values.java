package java.util;

import java.util.function.Predicate;
import jfence.internal.Walks;

/** The values of a map, as a view. */
class Values<V> extends AbstractCollection<V> {
    private final Map<Object, V> map;

    Values(Map<?, V> map) {
        this.map = (Map<Object, V>) map;
    }

    public int size() {
        return map.size();
    }

    public boolean isEmpty() {
        return map.isEmpty();
    }

    public boolean contains(Object value) {
        return map.containsValue(value);
    }

    public boolean removeIf(Predicate<? super V> filter) {
        Objects.requireNonNull(filter);
        return map.entrySet().removeIf(entry -> filter.test(entry.getValue()));
    }

    public void clear() {
        map.clear();
    }

    public Iterator<V> iterator() {
        return Walks.mapped(map.entrySet().iterator(), entry -> entry.getValue());
    }
}
