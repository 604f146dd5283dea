package java.util;

import java.io.Serializable;
import jfence.internal.KeySet;

/** A hash set in order of insertion. */
public class LinkedHashSet<E> extends HashSet<E> implements SequencedSet<E>, Cloneable, Serializable {
    public LinkedHashSet() {
        super(new LinkedHashMap<E, Object>());
    }

    public LinkedHashSet(int capacity) {
        this(capacity, 0.75f);
    }

    public LinkedHashSet(int capacity, float loadFactor) {
        super(new LinkedHashMap<E, Object>(capacity, loadFactor));
    }

    public LinkedHashSet(Collection<? extends E> initial) {
        this();
        addAll(initial);
    }

    private SequencedMap<E, Object> order() {
        return (LinkedHashMap<E, Object>) map;
    }

    public void addFirst(E element) {
        order().putFirst(element, "");
    }

    public void addLast(E element) {
        order().putLast(element, "");
    }

    public SequencedSet<E> reversed() {
        return new Reversed();
    }

    private final class Reversed extends KeySet<E> implements SequencedSet<E> {
        Reversed() {
            super(order().reversed());
        }

        public boolean add(E element) {
            return LinkedHashSet.this.add(element);
        }

        public void addFirst(E element) {
            LinkedHashSet.this.addLast(element);
        }

        public void addLast(E element) {
            LinkedHashSet.this.addFirst(element);
        }

        public SequencedSet<E> reversed() {
            return LinkedHashSet.this;
        }
    }
}
