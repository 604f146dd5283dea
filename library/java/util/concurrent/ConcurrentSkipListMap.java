package java.util.concurrent;

import java.io.Serializable;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import jfence.internal.EntrySet;
import jfence.internal.OrderedMap;
import jfence.internal.Walks;

/** A sorted map for many threads: a tree under a monitor, whose iterators step from key to key and never fail. */
public class ConcurrentSkipListMap<K, V>
        extends OrderedMap<K, V> implements ConcurrentNavigableMap<K, V>, Cloneable, Serializable {
    private final NavigableMap<K, V> tree;
    /** Shared with the views. */
    private final Object lock;

    private ConcurrentSkipListMap(NavigableMap<K, V> tree, Object lock) {
        this.tree = tree;
        this.lock = lock;
    }

    public ConcurrentSkipListMap() {
        this((Comparator<? super K>) null);
    }

    public ConcurrentSkipListMap(Comparator<? super K> order) {
        this(new TreeMap<K, V>(order), new Object());
    }

    public ConcurrentSkipListMap(Map<? extends K, ? extends V> initial) {
        this();
        putAll(initial);
    }

    public ConcurrentSkipListMap(SortedMap<K, ? extends V> initial) {
        this(initial.comparator());
        putAll(initial);
    }

    protected Map.Entry<K, V> nearest(K key, boolean above, boolean inclusive) {
        Objects.requireNonNull(key);
        synchronized (lock) {
            if (above) return inclusive ? tree.ceilingEntry(key) : tree.higherEntry(key);
            return inclusive ? tree.floorEntry(key) : tree.lowerEntry(key);
        }
    }

    protected Map.Entry<K, V> edge(boolean last) {
        synchronized (lock) {
            return last ? tree.lastEntry() : tree.firstEntry();
        }
    }

    protected Map.Entry<K, V> pollEdge(boolean last) {
        synchronized (lock) {
            return super.pollEdge(last);
        }
    }

    public Comparator<? super K> comparator() {
        return tree.comparator();
    }

    public int size() {
        synchronized (lock) {
            return tree.size();
        }
    }

    public void clear() {
        synchronized (lock) {
            tree.clear();
        }
    }

    public boolean containsKey(Object key) {
        return get(key) != null;
    }

    public V get(Object key) {
        synchronized (lock) {
            return tree.get(Objects.requireNonNull(key));
        }
    }

    public V remove(Object key) {
        synchronized (lock) {
            return tree.remove(Objects.requireNonNull(key));
        }
    }

    public boolean remove(Object key, Object value) {
        synchronized (lock) {
            return tree.remove(Objects.requireNonNull(key), value);
        }
    }

    public V put(K key, V value) {
        synchronized (lock) {
            return tree.put(Objects.requireNonNull(key), Objects.requireNonNull(value));
        }
    }

    public V putIfAbsent(K key, V value) {
        synchronized (lock) {
            return tree.putIfAbsent(Objects.requireNonNull(key), Objects.requireNonNull(value));
        }
    }

    public V replace(K key, V value) {
        synchronized (lock) {
            return tree.replace(Objects.requireNonNull(key), Objects.requireNonNull(value));
        }
    }

    public boolean replace(K key, V expected, V value) {
        synchronized (lock) {
            return tree.replace(key, expected, Objects.requireNonNull(value));
        }
    }

    public ConcurrentSkipListMap<K, V> clone() {
        return new ConcurrentSkipListMap<K, V>(this);
    }

    private ConcurrentNavigableMap<K, V> view(NavigableMap<K, V> part) {
        return new ConcurrentSkipListMap<K, V>(part, lock);
    }

    public ConcurrentNavigableMap<K, V> descendingMap() {
        return view(tree.descendingMap());
    }

    public ConcurrentNavigableMap<K, V> subMap(K from, boolean withFrom, K to, boolean withTo) {
        return view(tree.subMap(from, withFrom, to, withTo));
    }

    public ConcurrentNavigableMap<K, V> headMap(K to, boolean inclusive) {
        return view(tree.headMap(to, inclusive));
    }

    public ConcurrentNavigableMap<K, V> tailMap(K from, boolean inclusive) {
        return view(tree.tailMap(from, inclusive));
    }

    public ConcurrentNavigableMap<K, V> subMap(K from, K to) {
        return subMap(from, true, to, false);
    }

    public ConcurrentNavigableMap<K, V> headMap(K to) {
        return headMap(to, false);
    }

    public ConcurrentNavigableMap<K, V> tailMap(K from) {
        return tailMap(from, true);
    }

    public NavigableSet<K> keySet() {
        return navigableKeySet();
    }

    public Set<Map.Entry<K, V>> entrySet() {
        return new EntrySet<K, V>(this) {
            public Iterator<Map.Entry<K, V>> iterator() {
                return new Walk();
            }
        };
    }

    private final class Walk implements Iterator<Map.Entry<K, V>> {
        private Map.Entry<K, V> next = edge(false);
        private Map.Entry<K, V> returned;

        public boolean hasNext() {
            return next != null;
        }

        public Map.Entry<K, V> next() {
            returned = Walks.present(next);
            next = nearest(returned.getKey(), true, false);
            return returned;
        }

        public void remove() {
            if (returned == null) throw new IllegalStateException();
            ConcurrentSkipListMap.this.remove(returned.getKey());
            returned = null;
        }
    }
}
