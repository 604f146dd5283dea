package jfence.internal;

import java.util.ArrayList;

/**
 * The nodes of a hash table that would make a chain too long: a treap, by hash and then by the keys'
 * own order. The empty one is null. One that is shared never changes, so its readers need no lock.
 *
 * <p>A key that ties with one that is here cannot join, and stays in its chain. So all the keys with one hash
 * have one class.
 */
public final class Crowd<N> {
    /** Saves asking again. Threads may race on it, since any value that it has had is right. */
    private static Class<?> lastOrdered;

    private final int hash;
    private final Object key;
    private final N node;
    private final boolean isShared, isOrdered;
    private Crowd<N> left, right;

    private Crowd(int hash, Object key, N node, boolean isShared, boolean isOrdered) {
        this.hash = hash;
        this.key = key;
        this.node = node;
        this.isShared = isShared;
        this.isOrdered = isOrdered;
    }

    public static <N> Crowd<N> of(int hash, Object key, N node, boolean isShared) {
        // An order that a class inherits may know nothing of its equals.
        Class<?> type = key instanceof Comparable ? key.getClass() : null;
        boolean isOrdered = type != null && (type == lastOrdered || Vm.declaresInterface(type, Comparable.class));
        if (isOrdered && type != lastOrdered) lastOrdered = type;
        return new Crowd<N>(hash, key, node, isShared, isOrdered);
    }

    private Crowd<N> above(Crowd<N> left, Crowd<N> right) {
        if (left == this.left && right == this.right) return this;
        Crowd<N> changed = isShared ? new Crowd<N>(hash, key, node, true, isOrdered) : this;
        changed.left = left;
        changed.right = right;
        return changed;
    }

    private boolean outranks(Crowd<N> other) {
        return Vm.identityHashCode(node) > Vm.identityHashCode(other.node);
    }

    /** Negative for the left, and 0 for a tie. */
    private int side(int hash, Object key) {
        if (hash != this.hash) return hash < this.hash ? -1 : 1;
        if (key == this.key || !isOrdered || !isLike(key)) return 0;
        try {
            return ((Comparable<Object>) key).compareTo(this.key);
        } catch (ClassCastException comparesWithAnotherClass) {
            return 0;
        }
    }

    private boolean isLike(Object key) {
        return key != null && this.key != null && key.getClass() == this.key.getClass();
    }

    public static <N> N find(Crowd<N> crowd, int hash, Object key) {
        while (crowd != null) {
            int side = crowd.side(hash, key);
            if (side == 0) {
                if (key == crowd.key || key != null && key.equals(crowd.key)) return crowd.node;
                // A key of another class may equal any key with its hash.
                N found = crowd.isLike(key) ? null : find(crowd.left, hash, key);
                if (found != null || crowd.isLike(key)) return found;
            }
            crowd = side < 0 ? crowd.left : crowd.right;
        }
        return null;
    }

    /** Adds a crowd of one. Null if its key ties. */
    public static <N> Crowd<N> with(Crowd<N> crowd, Crowd<N> one) {
        if (crowd == null) return one;
        int side = crowd.side(one.hash, one.key);
        Crowd<N> child = side == 0 ? null : with(side < 0 ? crowd.left : crowd.right, one);
        if (child == null) return null;
        if (child.node != one.node || !child.outranks(crowd))
            return side < 0 ? crowd.above(child, crowd.right) : crowd.above(crowd.left, child);
        return side < 0 ? child.above(child.left, crowd.above(child.right, crowd.right))
                        : child.above(crowd.above(crowd.left, child.left), child.right);
    }

    /** Gives {@code absent}, which names the node and is in no crowd, if the node is not here. */
    private static <N> Crowd<N> without(Crowd<N> crowd, Crowd<N> absent) {
        if (crowd == null) return absent;
        if (crowd.node == absent.node) return joined(crowd.left, crowd.right);
        boolean isLeft = crowd.side(absent.hash, absent.key) < 0;
        Crowd<N> child = without(isLeft ? crowd.left : crowd.right, absent);
        // A key that has changed since it joined may be on the other side.
        if (child == absent && absent.hash == crowd.hash)
            child = without((isLeft = !isLeft) ? crowd.left : crowd.right, absent);
        return child == absent ? absent : isLeft ? crowd.above(child, crowd.right) : crowd.above(crowd.left, child);
    }

    public static <N> Crowd<N> without(Crowd<N> crowd, int hash, Object key, N node) {
        Crowd<N> absent = new Crowd<N>(hash, key, node, false, false), rest = without(crowd, absent);
        return rest == absent ? crowd : rest;
    }

    private static <N> Crowd<N> joined(Crowd<N> low, Crowd<N> high) {
        if (low == null || high == null) return low == null ? high : low;
        return low.outranks(high) ? low.above(low.left, joined(low.right, high))
                                  : high.above(joined(low, high.left), high.right);
    }

    /** Of a shared crowd, those whose hash has this bit set, or else clear. */
    public static <N> Crowd<N> part(Crowd<N> crowd, int bit, boolean isSet) {
        if (crowd == null) return null;
        Crowd<N> left = part(crowd.left, bit, isSet), right = part(crowd.right, bit, isSet);
        return (crowd.hash & bit) != 0 == isSet ? crowd.above(left, right) : joined(left, right);
    }

    /** The first comes last, to be taken off the end. */
    public static <N> ArrayList<N> stack(Crowd<N> crowd, ArrayList<N> nodes) {
        for (; crowd != null; crowd = crowd.left) stack(crowd.right, nodes).add(crowd.node);
        return nodes;
    }
}
