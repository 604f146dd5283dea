package java.util.concurrent;

import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import jfence.internal.Crowd;
import jfence.internal.EntrySet;
import jfence.internal.Handles;
import jfence.internal.Hashing;
import jfence.internal.KeySet;

/**
 * A hash table whose readers take no lock.
 *
 * <p>A writer fills an empty bin by compare-and-set, and otherwise holds the monitor of the bin's first
 * node. One thread at a time doubles the table: it copies each bin, leaves the old chain whole for its
 * readers, and puts a forwarding node in its place.
 *
 * <p>The one store that makes an update visible, and the loads that look for it, are volatile, so that
 * all threads agree on one order of operations. A node is filled with plain stores before that.
 */
public class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V>, Serializable {
    private static final VarHandle BIN = MethodHandles.arrayElementVarHandle(Node[].class);
    private static final VarHandle VALUE = Handles.field(Node.class, "value", Object.class);
    private static final VarHandle NEXT = Handles.field(Node.class, "next", Node.class);
    private static final VarHandle TABLE = Handles.field(ConcurrentHashMap.class, "table", Node[].class);
    private static final VarHandle COUNT = Handles.field(ConcurrentHashMap.class, "count", long.class);
    private static final VarHandle GROWING = Handles.field(ConcurrentHashMap.class, "growing", boolean.class);
    /** The hashes of a node whose key is the next table, and of one that holds an empty bin for a function. */
    private static final int FORWARD = -1, RESERVED = -2;
    /** The hash of a node whose value is the {@link Crowd} of the bin's nodes that are not in its chain. */
    private static final int CROWD = -3;
    /** The updates. Those from COMPUTE on call a function, and return the new value. */
    private static final int PUT = 0, PUT_IF_ABSENT = 1, REPLACE = 2, COMPUTE = 3, IF_ABSENT = 4, IF_PRESENT = 5,
                             MERGE = 6;

    private static final class Node {
        final int hash;
        final Object key;
        volatile Object value;
        volatile Node next;

        Node(int hash, Object key, Object value, Node next) {
            this.hash = hash;
            this.key = key;
            VALUE.set(this, value);
            NEXT.set(this, next);
        }

        boolean has(int hash, Object key) {
            return this.hash == hash && (this.key == key || key.equals(this.key));
        }
    }

    /** Null until the first update. No field is final, so a thread that a race hands the map to may find it empty. */
    private volatile Node[] table;
    private int firstBins;
    private volatile long count;
    private volatile boolean growing;

    public ConcurrentHashMap() {}

    public ConcurrentHashMap(int capacity) {
        this(capacity, 0.75f, 1);
    }

    public ConcurrentHashMap(int capacity, float loadFactor) {
        this(capacity, loadFactor, 1);
    }

    public ConcurrentHashMap(int capacity, float loadFactor, int threads) {
        if (capacity < 0 || !(loadFactor > 0) || threads <= 0) throw new IllegalArgumentException();
        firstBins = Hashing.bins((int) (1.0 + Math.max(capacity, threads) / loadFactor));
    }

    public ConcurrentHashMap(Map<? extends K, ? extends V> initial) {
        this();
        putAll(initial);
    }

    private static int hash(Object key) {
        return Hashing.mix(key.hashCode()) & Integer.MAX_VALUE;
    }

    private static Node first(Node[] bins, int index) {
        return (Node) BIN.getVolatile(bins, index);
    }

    private Node[] bins() {
        Node[] bins = table;
        if (bins != null) return bins;
        TABLE.compareAndSet(this, (Node[]) null, new Node[firstBins == 0 ? 16 : firstBins]);
        return table;
    }

    public V get(Object key) {
        int hash = hash(key);
        Node[] bins = table;
        if (bins == null) return null;
        Node node = first(bins, hash & (bins.length - 1));
        while (node != null && node.hash == FORWARD) {
            bins = (Node[]) node.key;
            node = first(bins, hash & (bins.length - 1));
        }
        for (; node != null; node = node.next) {
            if (node.has(hash, key)) return (V) node.value;
            Node crowded = node.hash == CROWD ? Crowd.find((Crowd<Node>) node.value, hash, key) : null;
            if (crowded != null) return (V) crowded.value;
        }
        return null;
    }

    /** The value that an update leaves, given the old one. Null is no mapping. */
    private static Object decide(int how, Object key, Object old, Object given, Object extra) {
        switch (how) {
            case PUT: return given;
            case PUT_IF_ABSENT: return old != null ? old : given;
            case REPLACE: return old != null ? given : null;
            case IF_ABSENT: return old != null ? old : ((Function<Object, Object>) extra).apply(key);
            case MERGE: return old == null ? given : ((BiFunction<Object, Object, Object>) extra).apply(old, given);
            default: return ((BiFunction<Object, Object, Object>) extra).apply(key, old);
        }
    }

    /** {@code extra} is the function, or the value that REPLACE expects, if any. */
    private V update(int how, Object key, Object given, Object extra) {
        int hash = hash(key);
        Node[] bins = how == REPLACE ? table : bins();
        if (bins == null) return null;
        while (true) {
            int index = hash & (bins.length - 1);
            Node first = first(bins, index);
            if (first != null && first.hash == FORWARD) {
                bins = (Node[]) first.key;
                continue;
            }
            if (first == null && (how == REPLACE || how == IF_PRESENT)) return null;
            if (first == null && given != null) {
                if (!BIN.compareAndSet(bins, index, (Node) null, new Node(hash, key, given, null))) continue;
                added(bins, 0);
                return how == MERGE ? (V) given : null;
            }
            if (how == PUT_IF_ABSENT && first.has(hash, key)) return (V) first.value;
            Node guard = first != null ? first : new Node(RESERVED, null, null, null);
            Object old;
            Object value = null;
            int passed = 0;
            synchronized (guard) {
                if (first == null ? !BIN.compareAndSet(bins, index, (Node) null, guard) : first(bins, index) != first)
                    continue;
                if (first != null && first.hash == RESERVED) throw new IllegalStateException("Recursive update");
                // Plain: the monitor excludes other writers.
                Node before = null;
                Node node = first;
                Node holder = null;
                for (; node != null && !node.has(hash, key); node = (Node) NEXT.get(node), passed++) {
                    if (node.hash == CROWD) holder = node;
                    before = node;
                }
                Crowd<Node> crowd = holder == null || node != null ? null : (Crowd<Node>) VALUE.get(holder);
                if (crowd != null) node = Crowd.find(crowd, hash, key);
                old = node == null ? null : VALUE.get(node);
                if (how == REPLACE && extra != null && (old == null || !extra.equals(old))
                        || how == IF_PRESENT && old == null)
                    return null;
                try {
                    value = decide(how, key, old, given, extra);
                } finally {
                    if (first == null && value == null) BIN.compareAndSet(bins, index, guard, (Node) null);
                }
                if (value == old) return (V) old;
                if (how >= COMPUTE && first(bins, index) != guard) {
                    // The function itself changed the map, and moved this bin.
                    if (value == null)
                        remove(key);
                    else
                        put((K) key, (V) value);
                    return (V) value;
                }
                if (old != null && value != null) {
                    node.value = value;
                } else if (crowd != null && VALUE.get(holder) != crowd) {
                    throw new IllegalStateException("Recursive update");
                } else if (crowd != null && old != null) {
                    holder.value = Crowd.without(crowd, hash, node.key, node);
                } else if (holder == null || old != null || !joinsCrowd(holder, new Node(hash, key, value, null))) {
                    if (before != null && NEXT.get(before) != node) throw new IllegalStateException("Recursive update");
                    Node link = old == null ? new Node(hash, key, value, null) : (Node) NEXT.get(node);
                    if (old == null && holder == null && Hashing.isCrowded(passed, bins.length))
                        link = new Node(CROWD, null, Crowd.of(hash, key, link, true), null);
                    if (before == null)
                        BIN.setVolatile(bins, index, link);
                    else
                        before.next = link;
                }
            }
            if (old == null)
                added(bins, how == MERGE || how == COMPUTE ? passed + 1 : passed);
            else if (value == null)
                COUNT.getAndAdd(this, -1L);
            return (V) (how >= COMPUTE ? value : old);
        }
    }

    private static boolean joinsCrowd(Node holder, Node node) {
        Crowd<Node> larger = Crowd.with((Crowd<Node>) VALUE.get(holder), Crowd.of(node.hash, node.key, node, true));
        if (larger != null) holder.value = larger;
        return larger != null;
    }

    private void added(Node[] bins, int chain) {
        long now = (long) COUNT.getAndAdd(this, 1L) + 1;
        if (chain >= Hashing.LONG_CHAIN && bins.length < Hashing.SMALL_TABLE)
            makeRoom(4L * bins.length);
        else if (now >= limit(bins))
            makeRoom(now + 1);
    }

    private static int limit(Node[] bins) {
        return bins.length - bins.length / 4;
    }

    private void makeRoom(long mappings) {
        if (limit(bins()) >= mappings || !GROWING.compareAndSet(this, false, true)) return;
        try {
            for (Node[] bins = table; limit(bins) < mappings && bins.length < Hashing.MOST_BINS;) {
                bins = doubled(bins);
                table = bins;
            }
        } finally {
            growing = false;
        }
    }

    private static Node[] doubled(Node[] bins) {
        Node[] larger = new Node[2 * bins.length];
        Node forward = new Node(FORWARD, larger, null, null);
        for (int index = 0; index < bins.length;) {
            Node first = first(bins, index);
            if (first == null) {
                if (BIN.compareAndSet(bins, index, (Node) null, forward)) index++;
                continue;
            }
            synchronized (first) {
                if (first(bins, index) != first) continue;
                if (first.hash != RESERVED) copyChain(first, index, larger);
                // Release: it publishes the copy, and changes no mapping.
                BIN.setRelease(bins, index++, forward);
            }
        }
        return larger;
    }

    /** Plain: no other thread reaches these bins of the larger table yet. */
    private static void copyChain(Node first, int index, Node[] larger) {
        int mask = larger.length - 1, bit = larger.length / 2;
        // The nodes at the end that go to one bin need no copy.
        Node shared = null;
        for (Node node = first; node != null; node = (Node) NEXT.get(node)) {
            if (node.hash == CROWD)
                shared = null;
            else if (shared == null || ((node.hash ^ shared.hash) & mask) != 0)
                shared = node;
        }
        if (shared != null) larger[shared.hash & mask] = shared;
        for (Node node = first; node != shared; node = (Node) NEXT.get(node)) {
            if (node.hash != CROWD) {
                larger[node.hash & mask] = new Node(node.hash, node.key, VALUE.get(node), larger[node.hash & mask]);
                continue;
            }
            for (int bin = index; bin < larger.length; bin += bit) {
                Crowd<Node> part = Crowd.part((Crowd<Node>) VALUE.get(node), bit, bin != index);
                if (part != null) larger[bin] = new Node(CROWD, null, part, larger[bin]);
            }
        }
    }

    public V put(K key, V value) {
        return update(PUT, key, Objects.requireNonNull(value), null);
    }

    public V putIfAbsent(K key, V value) {
        return update(PUT_IF_ABSENT, key, Objects.requireNonNull(value), null);
    }

    public V replace(K key, V value) {
        return update(REPLACE, key, Objects.requireNonNull(value), null);
    }

    public boolean replace(K key, V expected, V value) {
        return update(REPLACE, key, Objects.requireNonNull(value), Objects.requireNonNull(expected)) != null;
    }

    public V remove(Object key) {
        return update(REPLACE, key, null, null);
    }

    public boolean remove(Object key, Object expected) {
        Objects.requireNonNull(key);
        return expected != null && update(REPLACE, key, null, expected) != null;
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        return update(COMPUTE, key, null, Objects.requireNonNull(function));
    }

    public V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        Objects.requireNonNull(function);
        V value = get(key);
        return value != null ? value : update(IF_ABSENT, key, null, function);
    }

    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        return update(IF_PRESENT, key, null, Objects.requireNonNull(function));
    }

    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        return update(MERGE, key, Objects.requireNonNull(value), Objects.requireNonNull(function));
    }

    public void putAll(Map<? extends K, ? extends V> others) {
        makeRoom(Hashing.bins(others.size() + others.size() / 2 + 1));
        for (Map.Entry<? extends K, ? extends V> entry : others.entrySet()) put(entry.getKey(), entry.getValue());
    }

    public boolean containsKey(Object key) {
        return get(key) != null;
    }

    public boolean containsValue(Object value) {
        return super.containsValue(Objects.requireNonNull(value));
    }

    public boolean contains(Object value) {
        return containsValue(value);
    }

    /** A removal may be counted before the insertion that it undoes. */
    public long mappingCount() {
        return Math.max(count, 0);
    }

    public int size() {
        return (int) Math.min(mappingCount(), Integer.MAX_VALUE);
    }

    public void clear() {
        for (K key : keySet()) remove(key);
    }

    public KeySetView<K, V> keySet() {
        return new KeySetView<K, V>(this, null);
    }

    public KeySetView<K, V> keySet(V mapped) {
        return new KeySetView<K, V>(this, Objects.requireNonNull(mapped));
    }

    public static <K> KeySetView<K, Boolean> newKeySet() {
        return new ConcurrentHashMap<K, Boolean>().keySet(Boolean.TRUE);
    }

    public static <K> KeySetView<K, Boolean> newKeySet(int capacity) {
        return new ConcurrentHashMap<K, Boolean>(capacity).keySet(Boolean.TRUE);
    }

    public Enumeration<K> keys() {
        return Collections.enumeration(keySet());
    }

    public Enumeration<V> elements() {
        return Collections.enumeration(values());
    }

    public Set<Map.Entry<K, V>> entrySet() {
        return new EntrySet<K, V>(this) {
            public Iterator<Map.Entry<K, V>> iterator() {
                return new Walk();
            }

            public boolean removeIf(Predicate<? super Map.Entry<K, V>> filter) {
                boolean any = false;
                for (Map.Entry<K, V> entry : this) any |= filter.test(entry) && remove(entry);
                return any;
            }
        };
    }

    // The bulk operations run on the calling thread, whatever the threshold.

    public void forEach(long threshold, BiConsumer<? super K, ? super V> action) {
        forEach(action);
    }

    public void forEachKey(long threshold, Consumer<? super K> action) {
        keySet().forEach(action);
    }

    public void forEachValue(long threshold, Consumer<? super V> action) {
        values().forEach(action);
    }

    public void forEachEntry(long threshold, Consumer<? super Map.Entry<K, V>> action) {
        entrySet().forEach(action);
    }

    public <U> U search(long threshold, BiFunction<? super K, ? super V, ? extends U> function) {
        for (Map.Entry<K, V> entry : entrySet()) {
            U found = function.apply(entry.getKey(), entry.getValue());
            if (found != null) return found;
        }
        return null;
    }

    public <U> U searchKeys(long threshold, Function<? super K, ? extends U> function) {
        return this.<U>search(threshold, (key, value) -> function.apply(key));
    }

    public <U> U searchValues(long threshold, Function<? super V, ? extends U> function) {
        return this.<U>search(threshold, (key, value) -> function.apply(value));
    }

    public <U> U reduce(long threshold, BiFunction<? super K, ? super V, ? extends U> function,
            BiFunction<? super U, ? super U, ? extends U> reducer) {
        U result = null;
        for (Map.Entry<K, V> entry : entrySet()) {
            U next = function.apply(entry.getKey(), entry.getValue());
            if (next != null) result = result == null ? next : reducer.apply(result, next);
        }
        return result;
    }

    public K reduceKeys(long threshold, BiFunction<? super K, ? super K, ? extends K> reducer) {
        return this.<K>reduce(threshold, (key, value) -> key, reducer);
    }

    public V reduceValues(long threshold, BiFunction<? super V, ? super V, ? extends V> reducer) {
        return this.<V>reduce(threshold, (key, value) -> value, reducer);
    }

    public <U> U reduceValues(long threshold, Function<? super V, ? extends U> function,
            BiFunction<? super U, ? super U, ? extends U> reducer) {
        return this.<U>reduce(threshold, (key, value) -> function.apply(value), reducer);
    }

    public int reduceValuesToInt(
            long threshold, ToIntFunction<? super V> function, int basis, IntBinaryOperator reducer) {
        for (V value : values()) basis = reducer.applyAsInt(basis, function.applyAsInt(value));
        return basis;
    }

    public long reduceValuesToLong(
            long threshold, ToLongFunction<? super V> function, long basis, LongBinaryOperator reducer) {
        for (V value : values()) basis = reducer.applyAsLong(basis, function.applyAsLong(value));
        return basis;
    }

    public double reduceValuesToDouble(
            long threshold, ToDoubleFunction<? super V> function, double basis, DoubleBinaryOperator reducer) {
        for (V value : values()) basis = reducer.applyAsDouble(basis, function.applyAsDouble(value));
        return basis;
    }

    /** The keys as a set. Adding one maps it to a fixed value. */
    public static class KeySetView<K, V> extends KeySet<K> implements Serializable {
        private final ConcurrentHashMap<K, V> owner;
        private final V mapped;

        KeySetView(ConcurrentHashMap<K, V> owner, V mapped) {
            super(owner);
            this.owner = owner;
            this.mapped = mapped;
        }

        public ConcurrentHashMap<K, V> getMap() {
            return owner;
        }

        public V getMappedValue() {
            return mapped;
        }

        public boolean add(K key) {
            if (mapped == null) throw new UnsupportedOperationException();
            return owner.putIfAbsent(key, mapped) == null;
        }

        public boolean remove(Object key) {
            return owner.remove(key) != null;
        }
    }

    /** A bin that a walk has yet to visit, because the bin that it came from was forwarded. */
    private static final class Detour {
        final Node[] bins;
        final int index;
        final Detour rest;

        Detour(Node[] bins, int index, Detour rest) {
            this.bins = bins;
            this.index = index;
            this.rest = rest;
        }
    }

    private final class Walk implements Iterator<Map.Entry<K, V>> {
        private final Node[] bins = table;
        private int index;
        private Detour detour;
        private Node chain;
        private ArrayList<Node> crowded;
        private Node node = nextNode();
        private Node returned;

        private Node nextNode() {
            while (crowded == null || crowded.isEmpty()) {
                Node next = chain == null ? null : chain.next;
                chain = next != null ? next : nextBin();
                if (chain == null || chain.hash != CROWD) return chain;
                crowded = Crowd.stack((Crowd<Node>) chain.value, new ArrayList<>());
            }
            return crowded.remove(crowded.size() - 1);
        }

        private Node nextBin() {
            while (detour != null || bins != null && index < bins.length) {
                Node[] in = detour == null ? bins : detour.bins;
                int at = detour == null ? index++ : detour.index;
                if (detour != null) detour = detour.rest;
                Node first = first(in, at);
                if (first == null || first.hash == RESERVED) continue;
                if (first.hash != FORWARD) return first;
                detour = new Detour((Node[]) first.key, at, new Detour((Node[]) first.key, at + in.length, detour));
            }
            return null;
        }

        public boolean hasNext() {
            return node != null;
        }

        public Map.Entry<K, V> next() {
            if (node == null) throw new NoSuchElementException();
            returned = node;
            node = nextNode();
            return new AbstractMap.SimpleEntry<K, V>((K) returned.key, (V) returned.value) {
                public V setValue(V value) {
                    put(getKey(), value);
                    return super.setValue(value);
                }
            };
        }

        public void remove() {
            if (returned == null) throw new IllegalStateException();
            ConcurrentHashMap.this.remove(returned.key);
            returned = null;
        }
    }
}
