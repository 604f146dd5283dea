package java.util;

import java.io.Serializable;
import java.util.function.Function;
import jfence.internal.EntrySet;

/** The older map, which takes its own monitor and refuses null. It iterates from its last bin to its first. */
public class Hashtable<K, V> extends SynchronizedMap<K, V> implements Map<K, V>, Cloneable, Serializable {
    private Chains<K, V> chains;

    public Hashtable() {
        this(11, 0.75f);
    }

    public Hashtable(int capacity) {
        this(capacity, 0.75f);
    }

    public Hashtable(int capacity, float loadFactor) {
        this(new Chains<K, V>(), capacity, loadFactor);
    }

    /** The bins come after the view's final fields, which in the JDK's class protect nothing. */
    private Hashtable(Chains<K, V> chains, int capacity, float loadFactor) {
        super(chains, null);
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
        if (!(loadFactor > 0)) throw new IllegalArgumentException("Illegal Load: " + loadFactor);
        chains.loadFactor = loadFactor;
        chains.bins = new Node[Math.max(capacity, 1)];
        this.chains = chains;
    }

    public Hashtable(Map<? extends K, ? extends V> initial) {
        this(Math.max(2 * initial.size(), 11));
        putAll(initial);
    }

    public boolean contains(Object value) {
        return containsValue(Objects.requireNonNull(value));
    }

    public Enumeration<K> keys() {
        return enumerate(node -> node.getKey());
    }

    public Enumeration<V> elements() {
        return enumerate(node -> node.getValue());
    }

    /** It walks the table itself, with no monitor, and never fails. */
    private synchronized <T> Enumeration<T> enumerate(Function<Map.Entry<K, V>, T> part) {
        Chains<K, V>.Walk walk = chains.new Walk();
        return new Enumeration<T>() {
            public boolean hasMoreElements() {
                return walk.hasNext();
            }
            public T nextElement() {
                return part.apply(walk.step());
            }
        };
    }

    public synchronized Object clone() {
        return new Hashtable<K, V>(this);
    }

    private static final class Node<K, V> extends Mapping<K, V> {
        Node<K, V> next;

        Node(K key, V value) {
            super(key, value);
        }
    }

    private static final class Chains<K, V> extends AbstractMap<K, V> {
        private float loadFactor;
        private Node<K, V>[] bins;
        private int size;
        private int changes;

        private int bin(Object key) {
            return (key.hashCode() & Integer.MAX_VALUE) % bins.length;
        }

        private Node<K, V> find(Object key) {
            Node<K, V> node = bins[bin(key)];
            while (node != null && !node.key.equals(key)) node = node.next;
            return node;
        }

        private void prepend(Node<K, V> node) {
            int index = bin(node.key);
            node.next = bins[index];
            bins[index] = node;
        }

        public int size() {
            return size;
        }

        public boolean containsKey(Object key) {
            return find(key) != null;
        }

        public V get(Object key) {
            Node<K, V> node = find(key);
            return node == null ? null : node.value;
        }

        public V put(K key, V value) {
            Objects.requireNonNull(value);
            Node<K, V> node = find(key);
            if (node != null) return node.setValue(value);
            if (size >= (int) (bins.length * loadFactor)) {
                Object[] all = entrySet().toArray();
                bins = new Node[2 * bins.length + 1];
                for (Object each : all) prepend((Node<K, V>) each);
            }
            prepend(new Node<K, V>(key, value));
            size++;
            changes++;
            return null;
        }

        public V remove(Object key) {
            Node<K, V> node = find(key);
            if (node == null) return null;
            Node<K, V> before = bins[bin(key)];
            if (before == node) {
                bins[bin(key)] = node.next;
            } else {
                while (before.next != node) before = before.next;
                before.next = node.next;
            }
            size--;
            changes++;
            return node.value;
        }

        public void clear() {
            bins = new Node[bins.length];
            size = 0;
            changes++;
        }

        public Set<Map.Entry<K, V>> entrySet() {
            return new EntrySet<K, V>(this) {
                public Iterator<Map.Entry<K, V>> iterator() {
                    return new Walk();
                }
            };
        }

        private final class Walk implements Iterator<Map.Entry<K, V>> {
            private final Node<K, V>[] walked = bins;
            private int index = walked.length;
            private int expected = changes;
            private Node<K, V> next;
            private Node<K, V> returned;

            public boolean hasNext() {
                while (next == null && index > 0) next = walked[--index];
                return next != null;
            }

            public Map.Entry<K, V> next() {
                if (changes != expected) throw new ConcurrentModificationException();
                return step();
            }

            Map.Entry<K, V> step() {
                if (!hasNext()) throw new NoSuchElementException();
                returned = next;
                next = next.next;
                return returned;
            }

            public void remove() {
                if (returned == null) throw new IllegalStateException();
                Chains.this.remove(returned.key);
                returned = null;
                expected = changes;
            }
        }
    }
}
