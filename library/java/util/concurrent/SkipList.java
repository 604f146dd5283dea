package java.util.concurrent;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.AbstractMap;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import jfence.internal.Handles;

/**
 * Pugh's skip list with no lock. The lowest level is Harris's list: a mapping leaves when its value is
 * swapped for null, and then a marker behind its node stops insertions there until it is unlinked.
 * The higher levels only say where to start, so a link that is lost there costs a few steps.
 *
 * <p>Reads only acquire. They see what came before the update that they find, and are no fence.
 */
final class SkipList<K, V> {
    private static final VarHandle VALUE = Handles.field(Node.class, "value", Object.class);
    private static final VarHandle NEXT = Handles.field(Node.class, "next", Node.class);
    private static final VarHandle EXPRESS = MethodHandles.arrayElementVarHandle(Node[].class);
    private static final VarHandle LEVELS = Handles.field(SkipList.class, "levels", int.class);
    private static final int MOST_LEVELS = 15;

    /** A marker has no key, and nor has the head. */
    static final class Node {
        final Object key;
        /** Mixed from its neighbours' seeds, so that drawing a height touches nothing shared. */
        final int seed;
        /** Its links above the lowest level, if it has any. */
        final Node[] express;
        private Object value;
        private Node next;

        Node(Object key, Object value, Node next, int seed, int height) {
            this.key = key;
            this.value = value;
            this.next = next;
            this.seed = seed;
            express = height == 0 ? null : new Node[height];
        }

        Object value() {
            return VALUE.getAcquire(this);
        }

        Node next() {
            return (Node) NEXT.getAcquire(this);
        }
    }

    final Comparator<? super K> order;
    private final Node head = new Node(null, null, null, 1, MOST_LEVELS);
    private final LongAdder count = new LongAdder();
    private int levels;

    SkipList(Comparator<? super K> order) {
        this.order = order;
    }

    int compare(Object a, Object b) {
        return order != null ? order.compare((K) a, (K) b) : ((Comparable<Object>) a).compareTo(b);
    }

    /** A null key lies past every node. */
    private boolean precedes(Node node, Object key, boolean orEqual) {
        return key == null || compare(key, node.key) > (orEqual ? -1 : 0);
    }

    /** Comes down the higher levels to a node before the key, and links {@code added}, if any, on the way. */
    private Node descend(Object key, boolean orEqual, Node added) {
        Node at = head;
        for (int level = (int) LEVELS.getAcquire(this) - 1; level >= 0;) {
            Node next = (Node) EXPRESS.getAcquire(at.express, level);
            if (next != null && next.value() == null) {
                EXPRESS.compareAndSet(at.express, level, next, (Node) EXPRESS.getAcquire(next.express, level));
            } else if (next != null && precedes(next, key, orEqual)) {
                at = next;
            } else if (added == null || level >= added.express.length || next == added) {
                level--;
            } else {
                EXPRESS.setRelease(added.express, level, next);
                if (EXPRESS.compareAndSet(at.express, level, next, added)) level--;
            }
        }
        return at;
    }

    /** The last node before the key, or the head; or else the first node that is not before it, or null. */
    private Node search(Object key, boolean orEqual, boolean wantsBefore) {
        for (Node at = descend(key, orEqual, null);;) {
            Node next = at.next();
            if (next != null && next.key == null)
                at = descend(key, orEqual, null);
            else if (next != null && next.value() == null)
                unlink(at, next);
            else if (next != null && precedes(next, key, orEqual))
                at = next;
            else
                return wantsBefore ? at : next;
        }
    }

    private static void unlink(Node before, Node gone) {
        Node next = gone.next();
        while (next == null || next.key != null) {
            NEXT.compareAndSet(gone, next, new Node(null, null, next, 0, 0));
            next = gone.next();
        }
        NEXT.compareAndSet(before, gone, next.next());
    }

    private Node find(Object key) {
        Node node = search(Objects.requireNonNull(key), false, false);
        return node != null && compare(key, node.key) == 0 ? node : null;
    }

    V get(Object key) {
        Node node = find(key);
        return node == null ? null : (V) node.value();
    }

    V put(K key, V value, boolean replaces) {
        while (true) {
            Node before = search(key, false, true), next = before.next();
            if (next != null && next.key == null) continue;
            int side = next == null ? -1 : compare(key, next.key);
            if (side == 0) {
                Object old = next.value();
                if (old != null && (!replaces || VALUE.compareAndSet(next, old, (Object) value))) return (V) old;
            } else if (side < 0 && insert(before, next, key, value)) {
                return null;
            }
        }
    }

    private boolean insert(Node before, Node next, Object key, Object value) {
        int seed = (before.seed + 3 * (next == null ? 0 : next.seed)) * 0x2c9277b5 + 0x6d2b79f5;
        // Each level has a quarter of the nodes of the one below.
        int height = Integer.numberOfLeadingZeros((seed ^ seed >>> 15) * 0x85ebca6b | 1) / 2;
        Node node = new Node(key, value, next, seed, height);
        if (!NEXT.compareAndSet(before, next, node)) return false;
        if (height > 0) {
            int old = (int) LEVELS.getAcquire(this);
            if (old < height) LEVELS.compareAndSet(this, old, old + 1);
            descend(key, false, node);
        }
        count.increment();
        return true;
    }

    /** Replaces the key's value, or with null removes it. Returns the old one, unless that was not as expected. */
    V replace(Object key, Object expected, Object value) {
        Node node = find(key);
        for (Object old; node != null && (old = node.value()) != null;) {
            if (expected != null && !expected.equals(old)) break;
            if (!VALUE.compareAndSet(node, old, value)) continue;
            if (value == null) {
                // The search unlinks it.
                search(key, true, true);
                count.decrement();
            }
            return (V) old;
        }
        return null;
    }

    /** The nearest mapping above or below a key. With a null key it is the first or the last. */
    Map.Entry<K, V> nearest(Object key, boolean above, boolean inclusive) {
        while (true) {
            Node node = above && key == null ? first() : search(key, above != inclusive, !above);
            if (node == null || node == head) return null;
            Object value = node.value();
            if (value != null) return new AbstractMap.SimpleImmutableEntry<K, V>((K) node.key, (V) value);
        }
    }

    private Node first() {
        Node node;
        while ((node = head.next()) != null && node.value() == null) unlink(head, node);
        return node;
    }

    int size() {
        return (int) Math.max(Math.min(count.sum(), Integer.MAX_VALUE), 0);
    }
}
