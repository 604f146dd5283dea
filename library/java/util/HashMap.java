package java.util;

import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import jfence.internal.Crowd;
import jfence.internal.EntrySet;
import jfence.internal.Hashing;
import jfence.internal.KeySet;
import jfence.internal.Vm;

/** A hash table with chains. Where a node goes in its chain is part of the order that programs print. */
public class HashMap<K, V> extends AbstractMap<K, V> implements Map<K, V>, Cloneable, Serializable {
    static class Node<K, V> extends Mapping<K, V> {
        int hash;
        Node<K, V> next;

        Node(K key, V value) {
            super(key, value);
        }
    }

    private static final int CROWD_BITS = 9;

    private Node<K, V>[] bins;
    /** The nodes that are in no chain, shared out by hash to keep the trees shallow. Null until there is one. */
    private Crowd<Node<K, V>>[] crowds;
    private int size;
    /** The most mappings that the bins should hold. Until they exist, how many bins to make, or 0 for the default. */
    private int limit;
    private float loadFactor = 0.75f;
    int changes;
    /** Whether to call the hooks of {@link LinkedHashMap}. */
    boolean linked;

    public HashMap() {}

    public HashMap(int capacity) {
        this(capacity, 0.75f);
    }

    public HashMap(int capacity, float loadFactor) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal initial capacity: " + capacity);
        if (!(loadFactor > 0)) throw new IllegalArgumentException("Illegal load factor: " + loadFactor);
        this.loadFactor = loadFactor;
        limit = Hashing.bins(capacity);
    }

    public HashMap(Map<? extends K, ? extends V> initial) {
        copyFrom(initial);
    }

    Node<K, V> newLinked(K key, V value) {
        throw new AssertionError();
    }

    void inserted() {}

    void used(Node<K, V> node) {}

    void removed(Node<K, V> node) {}

    Node<K, V> linkedAfter(Node<K, V> node) {
        throw new AssertionError();
    }

    private static int hash(Object key) {
        return key == null ? 0 : Hashing.mix(key.hashCode());
    }

    final Node<K, V> find(Object key) {
        return bins == null ? null : find(hash(key), key);
    }

    private Node<K, V> find(int hash, Object key) {
        Node<K, V>[] all = bins;
        Node<K, V> node = all[hash & (all.length - 1)];
        while (node != null && (node.hash != hash || node.key != key && (key == null || !key.equals(node.key))))
            node = node.next;
        return node != null || crowds == null ? node : Crowd.find(crowds[crowdOf(hash)], hash, key);
    }

    private static int crowdOf(int hash) {
        return hash * 0x9e3779b9 >>> 32 - CROWD_BITS;
    }

    /** Whether a new node has joined a crowd, and so needs no place in a chain of this length. */
    private boolean joinsCrowd(Node<K, V> node, int chain) {
        if (!Hashing.isCrowded(chain, bins.length)) return false;
        if (crowds == null) crowds = new Crowd[1 << CROWD_BITS];
        int index = crowdOf(node.hash);
        Crowd<Node<K, V>> larger = Crowd.with(crowds[index], Crowd.of(node.hash, node.key, node, false));
        if (larger != null) crowds[index] = larger;
        return larger != null;
    }

    private V use(Node<K, V> node) {
        if (linked) used(node);
        return node.value;
    }

    public V get(Object key) {
        Node<K, V> node = find(key);
        return node == null ? null : use(node);
    }

    public V getOrDefault(Object key, V fallback) {
        Node<K, V> node = find(key);
        return node == null ? fallback : use(node);
    }

    public boolean containsKey(Object key) {
        return find(key) != null;
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public V put(K key, V value) {
        return store(key, value, true);
    }

    public V putIfAbsent(K key, V value) {
        return store(key, value, false);
    }

    final V store(K key, V value, boolean replaces) {
        int hash = hash(key);
        if (bins == null) grow();
        Node<K, V>[] all = bins;
        int index = hash & (all.length - 1);
        Node<K, V> last = null;
        Node<K, V> node = all[index];
        int chain = 0;
        for (; node != null; last = node, node = node.next, chain++) {
            if (node.hash == hash && (node.key == key || key != null && key.equals(node.key))) break;
        }
        if (node == null && crowds != null) node = Crowd.find(crowds[crowdOf(hash)], hash, key);
        if (node != null) {
            V old = use(node);
            if (replaces || old == null) node.value = value;
            return old;
        }
        node = newNode(hash, key, value);
        if (last == null)
            all[index] = node;
        else if (!joinsCrowd(node, chain))
            last.next = node;
        if (chain >= Hashing.LONG_CHAIN && all.length < Hashing.SMALL_TABLE) grow();
        if (size > limit) grow();
        if (linked) inserted();
        return null;
    }

    private Node<K, V> newNode(int hash, K key, V value) {
        Node<K, V> node = linked ? newLinked(key, value) : new Node<K, V>(key, value);
        node.hash = hash;
        size++;
        changes++;
        return node;
    }

    private void grow() {
        Node<K, V>[] old = bins;
        if (old != null && old.length == Hashing.MOST_BINS) return;
        int length = old != null ? 2 * old.length : limit != 0 ? limit : 16;
        Node<K, V>[] all = new Node[length];
        limit = old != null && old.length >= 16 && limit < Hashing.MOST_BINS ? 2 * limit : (int) (length * loadFactor);
        bins = all;
        for (int index = 0; old != null && index < old.length; index++) {
            // A chain splits in two, each in its old order.
            Node<K, V> low = null;
            Node<K, V> high = null;
            for (Node<K, V> node = old[index], next; node != null; node = next) {
                next = node.next;
                node.next = null;
                boolean stays = (node.hash & old.length) == 0;
                Node<K, V> last = stays ? low : high;
                if (last == null)
                    all[node.hash & (length - 1)] = node;
                else
                    last.next = node;
                if (stays)
                    low = node;
                else
                    high = node;
            }
        }
    }

    public void putAll(Map<? extends K, ? extends V> others) {
        copyFrom(others);
    }

    final void copyFrom(Map<? extends K, ? extends V> others) {
        int count = others.size();
        if (count == 0) return;
        if (bins == null) limit = Hashing.bins(Math.max((int) (count / loadFactor + 1), limit));
        while (bins != null && count > limit && bins.length < Hashing.MOST_BINS) grow();
        for (Map.Entry<? extends K, ? extends V> entry : others.entrySet())
            store(entry.getKey(), entry.getValue(), true);
    }

    public V remove(Object key) {
        Node<K, V> node = find(key);
        if (node == null) return null;
        unlink(node);
        return node.value;
    }

    final void unlink(Node<K, V> node) {
        int index = node.hash & (bins.length - 1);
        Node<K, V> before = bins[index];
        if (before == node) {
            bins[index] = node.next;
        } else {
            while (before != null && before.next != node) before = before.next;
            if (before != null)
                before.next = node.next;
            else
                crowds[crowdOf(node.hash)] = Crowd.without(crowds[crowdOf(node.hash)], node.hash, node.key, node);
        }
        size--;
        changes++;
        if (linked) removed(node);
    }

    /** Finding a mapping in order to compare its value is no use of it. */
    private Node<K, V> findMapping(Object key, Object value) {
        Node<K, V> node = find(key);
        return node != null && Objects.equals(node.value, value) ? node : null;
    }

    public boolean remove(Object key, Object value) {
        Node<K, V> node = findMapping(key, value);
        if (node != null) unlink(node);
        return node != null;
    }

    public boolean replace(K key, V expected, V value) {
        Node<K, V> node = findMapping(key, expected);
        if (node == null) return false;
        node.value = value;
        use(node);
        return true;
    }

    public void clear() {
        changes++;
        for (int i = 0; size > 0 && i < bins.length; i++) bins[i] = null;
        crowds = null;
        size = 0;
    }

    /** The methods that call a function make room first, and put a new node at the front of its chain. */
    private Node<K, V> prepare(int hash, K key, Object function) {
        Objects.requireNonNull(function);
        if (bins == null || size > limit) grow();
        return find(hash, key);
    }

    private V settle(Node<K, V> node, int hash, K key, V value, int expected) {
        if (changes != expected) throw new ConcurrentModificationException();
        if (node == null) {
            if (value != null) prepend(hash, key, value);
        } else if (value == null) {
            unlink(node);
        } else {
            node.value = value;
            use(node);
        }
        return value;
    }

    private void prepend(int hash, K key, V value) {
        int index = hash & (bins.length - 1);
        Node<K, V> node = newNode(hash, key, value);
        int chain = 0;
        for (Node<K, V> other = bins[index]; other != null && chain < Hashing.LONG_CHAIN; other = other.next) chain++;
        if (!joinsCrowd(node, chain)) {
            node.next = bins[index];
            bins[index] = node;
        }
        if (chain + 1 >= Hashing.LONG_CHAIN && bins.length < Hashing.SMALL_TABLE) grow();
        if (linked) inserted();
    }

    public V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        int hash = hash(key);
        Node<K, V> node = prepare(hash, key, function);
        if (node != null && node.value != null) return use(node);
        int expected = changes;
        V value = function.apply(key);
        return settle(value == null ? null : node, hash, key, value, expected);
    }

    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        Objects.requireNonNull(function);
        Node<K, V> node = find(key);
        int expected = changes;
        return node == null || node.value == null ? null
                                                  : settle(node, 0, key, function.apply(key, node.value), expected);
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        int hash = hash(key);
        Node<K, V> node = prepare(hash, key, function);
        int expected = changes;
        return settle(node, hash, key, function.apply(key, node == null ? null : node.value), expected);
    }

    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        Objects.requireNonNull(value);
        int hash = hash(key);
        Node<K, V> node = prepare(hash, key, function);
        int expected = changes;
        return settle(node, hash, key, node == null || node.value == null ? value : function.apply(node.value, value),
                expected);
    }

    public void forEach(BiConsumer<? super K, ? super V> action) {
        Objects.requireNonNull(action);
        Walk<Node<K, V>> walk = new Walk<>(Walk.ENTRIES);
        while (walk.hasNext()) {
            Node<K, V> node = walk.next();
            action.accept(node.key, node.value);
        }
        walk.check();
    }

    public Object clone() {
        HashMap<K, V> copy = (HashMap<K, V>) Vm.copy(this);
        copy.bins = null;
        copy.crowds = null;
        copy.size = 0;
        copy.limit = 0;
        copy.forgetLinks();
        copy.copyFrom(this);
        return copy;
    }

    void forgetLinks() {}

    final Iterator<K> keys() {
        return new Walk<K>(Walk.KEYS);
    }

    public Set<K> keySet() {
        return new KeySet<K>(this) {
            public Iterator<K> iterator() {
                return keys();
            }
        };
    }

    public Collection<V> values() {
        return new Values<V>(this) {
            public Iterator<V> iterator() {
                return new Walk<V>(Walk.VALUES);
            }
        };
    }

    public Set<Map.Entry<K, V>> entrySet() {
        return new EntrySet<K, V>(this) {
            public boolean contains(Object other) {
                return other instanceof Map.Entry<?, ?> entry && findMapping(entry.getKey(), entry.getValue()) != null;
            }
            public Iterator<Map.Entry<K, V>> iterator() {
                return new Walk<Map.Entry<K, V>>(Walk.ENTRIES);
            }
        };
    }

    private final class Walk<T> implements Iterator<T> {
        static final int KEYS = 0, VALUES = 1, ENTRIES = 2;
        private final int part;
        private int nextBin;
        private int expected = changes;
        private Node<K, V> next;
        private Node<K, V> returned;
        private ArrayList<Node<K, V>> crowded;

        Walk(int part) {
            this.part = part;
            next = size == 0 ? null : after(null);
        }

        private Node<K, V> after(Node<K, V> node) {
            if (linked) return linkedAfter(node);
            if (node != null) node = node.next;
            Node<K, V>[] all = bins;
            int index = nextBin;
            while (node == null && index < all.length) node = all[index++];
            nextBin = index;
            return node != null || crowds == null ? node : nextCrowded();
        }

        private Node<K, V> nextCrowded() {
            if (crowded == null) {
                crowded = new ArrayList<>();
                for (Crowd<Node<K, V>> crowd : crowds) Crowd.stack(crowd, crowded);
            }
            return crowded.isEmpty() ? null : crowded.remove(crowded.size() - 1);
        }

        void check() {
            if (changes != expected) throw new ConcurrentModificationException();
        }

        public boolean hasNext() {
            return next != null;
        }

        public T next() {
            check();
            Node<K, V> node = next;
            if (node == null) throw new NoSuchElementException();
            returned = node;
            next = after(node);
            return (T) (part == KEYS ? node.key : part == VALUES ? node.value : node);
        }

        public void remove() {
            if (returned == null) throw new IllegalStateException();
            check();
            unlink(returned);
            returned = null;
            expected = changes;
        }
    }
}
