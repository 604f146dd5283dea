package java.util;

import java.io.Serializable;
import java.util.function.BiFunction;
import jfence.internal.EntrySet;
import jfence.internal.OrderedMap;
import jfence.internal.Orders;
import jfence.internal.Vm;

/** A search tree, balanced by height as Adelson-Velsky and Landis did. A node keeps its key for life. */
public class TreeMap<K, V> extends OrderedMap<K, V> implements NavigableMap<K, V>, Cloneable, Serializable {
    static final class Node<K, V> extends Mapping<K, V> {
        Node<K, V> parent;
        Node<K, V> left;
        Node<K, V> right;
        int height = 1;

        Node(K key, V value, Node<K, V> parent) {
            super(key, value);
            this.parent = parent;
        }

        Node<K, V> child(boolean high) {
            return high ? right : left;
        }

        void adopt(boolean high, Node<K, V> child) {
            if (high)
                right = child;
            else
                left = child;
            if (child != null) child.parent = this;
        }

        Node<K, V> outermost(boolean high) {
            Node<K, V> node = this;
            while (node.child(high) != null) node = node.child(high);
            return node;
        }

        Node<K, V> neighbour(boolean high) {
            if (child(high) != null) return child(high).outermost(!high);
            Node<K, V> node = this;
            while (node.parent != null && node.parent.child(high) == node) node = node.parent;
            return node.parent;
        }
    }

    private final Comparator<? super K> order;
    private Node<K, V> root;
    private int size;
    private int changes;

    public TreeMap() {
        order = null;
    }

    public TreeMap(Comparator<? super K> order) {
        this.order = order;
    }

    public TreeMap(Map<? extends K, ? extends V> initial) {
        order = null;
        putAll(initial);
    }

    public TreeMap(SortedMap<K, ? extends V> initial) {
        order = initial.comparator();
        putAll(initial);
    }

    public Comparator<? super K> comparator() {
        return order;
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    final int compare(Object a, K b) {
        return Orders.compare(order, (K) a, b);
    }

    private Node<K, V> find(Object key) {
        if (order == null) Objects.requireNonNull((Comparable<?>) key);
        Node<K, V> node = root;
        while (node != null) {
            int side = compare(key, node.key);
            if (side == 0) break;
            node = side > 0 ? node.right : node.left;
        }
        return node;
    }

    public V get(Object key) {
        Node<K, V> node = find(key);
        return node == null ? null : node.value;
    }

    public V getOrDefault(Object key, V fallback) {
        Node<K, V> node = find(key);
        return node == null ? fallback : node.value;
    }

    public boolean containsKey(Object key) {
        return find(key) != null;
    }

    protected final Map.Entry<K, V> nearest(K key, boolean above, boolean inclusive) {
        Node<K, V> best = null;
        for (Node<K, V> node = root; node != null;) {
            int side = compare(key, node.key);
            if (side == 0 && inclusive) return node;
            boolean fits = above ? side < 0 : side > 0;
            if (fits) best = node;
            node = node.child(fits != above);
        }
        return best;
    }

    protected final Map.Entry<K, V> edge(boolean last) {
        return root == null ? null : root.outermost(last);
    }

    public V put(K key, V value) {
        Node<K, V> parent = null;
        int side = root == null ? compare(key, key) : 0;
        for (Node<K, V> node = root; node != null; node = side > 0 ? node.right : node.left) {
            side = compare(key, node.key);
            if (side == 0) return node.setValue(value);
            parent = node;
        }
        Node<K, V> node = new Node<>(key, value, parent);
        if (parent == null)
            root = node;
        else
            parent.adopt(side > 0, node);
        size++;
        changes++;
        rebalance(parent);
        return null;
    }

    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        Objects.requireNonNull(function);
        Objects.requireNonNull(value);
        Node<K, V> node = find(key);
        if (node == null || node.value == null) {
            put(key, value);
            return value;
        }
        int expected = changes;
        V merged = function.apply(node.value, value);
        if (changes != expected) throw new ConcurrentModificationException();
        if (merged == null)
            unlink(node);
        else
            node.value = merged;
        return merged;
    }

    public V remove(Object key) {
        Node<K, V> node = find(key);
        if (node == null) return null;
        unlink(node);
        return node.value;
    }

    private void unlink(Node<K, V> node) {
        size--;
        changes++;
        if (node.left == null || node.right == null) {
            substitute(node, node.left != null ? node.left : node.right);
            rebalance(node.parent);
            return;
        }
        Node<K, V> heir = node.right.outermost(false);
        Node<K, V> lowest = heir.parent == node ? heir : heir.parent;
        substitute(heir, heir.right);
        heir.adopt(false, node.left);
        heir.adopt(true, node.right);
        heir.height = node.height;
        substitute(node, heir);
        rebalance(lowest);
    }

    private void substitute(Node<K, V> old, Node<K, V> node) {
        if (old.parent != null) {
            old.parent.adopt(old.parent.right == old, node);
            return;
        }
        root = node;
        if (node != null) node.parent = null;
    }

    private static int height(Node<?, ?> node) {
        return node == null ? 0 : node.height;
    }

    private static void measure(Node<?, ?> node) {
        node.height = 1 + Math.max(height(node.left), height(node.right));
    }

    /** Climbs until a subtree is as high as it was. */
    private void rebalance(Node<K, V> node) {
        for (; node != null; node = node.parent) {
            int before = node.height;
            int lean = height(node.right) - height(node.left);
            if (lean < -1 || lean > 1) {
                boolean high = lean > 0;
                Node<K, V> tall = node.child(high);
                if (height(tall.child(!high)) > height(tall.child(high))) lift(tall, !high);
                node = lift(node, high);
            } else {
                measure(node);
            }
            if (node.height == before) return;
        }
    }

    /** Rotates a child into its parent's place, and returns it. */
    private Node<K, V> lift(Node<K, V> node, boolean high) {
        Node<K, V> child = node.child(high);
        substitute(node, child);
        node.adopt(high, child.child(!high));
        child.adopt(!high, node);
        measure(node);
        measure(child);
        return child;
    }

    public void clear() {
        root = null;
        size = 0;
        changes++;
    }

    public Object clone() {
        TreeMap<K, V> copy = (TreeMap<K, V>) Vm.copy(this);
        copy.clear();
        copy.putAll(this);
        return copy;
    }

    public Set<Map.Entry<K, V>> entrySet() {
        return new EntrySet<K, V>(this) {
            public Iterator<Map.Entry<K, V>> iterator() {
                return walk(edge(false), null, true);
            }
        };
    }

    private NavigableMap<K, V> whole() {
        return new TreeRange<K, V>(this, null, null, false);
    }

    public NavigableMap<K, V> descendingMap() {
        return whole().descendingMap();
    }

    public NavigableMap<K, V> subMap(K from, boolean withFrom, K to, boolean withTo) {
        return whole().subMap(from, withFrom, to, withTo);
    }

    public NavigableMap<K, V> headMap(K to, boolean inclusive) {
        return whole().headMap(to, inclusive);
    }

    public NavigableMap<K, V> tailMap(K from, boolean inclusive) {
        return whole().tailMap(from, inclusive);
    }

    /** From one of this tree's entries to another, or to the end if that is null. */
    final Iterator<Map.Entry<K, V>> walk(Map.Entry<K, V> first, Map.Entry<K, V> last, boolean upwards) {
        return new Iterator<Map.Entry<K, V>>() {
            private Node<K, V> next = (Node<K, V>) first;
            private Node<K, V> returned;
            private int expected = changes;
            public boolean hasNext() {
                return next != null;
            }
            public Map.Entry<K, V> next() {
                if (next == null) throw new NoSuchElementException();
                check();
                returned = next;
                next = next == last ? null : next.neighbour(upwards);
                return returned;
            }
            public void remove() {
                if (returned == null) throw new IllegalStateException();
                check();
                unlink(returned);
                returned = null;
                expected = changes;
            }
            private void check() {
                if (changes != expected) throw new ConcurrentModificationException();
            }
        };
    }
}
