package java.util;

import java.io.Serializable;
import jfence.internal.OrderedKeys;

/** The keys of a {@link TreeMap}. */
public class TreeSet<E> extends OrderedKeys<E> implements NavigableSet<E>, Cloneable, Serializable {
    public TreeSet() {
        super(new TreeMap<E, Object>(), true);
    }

    public TreeSet(Comparator<? super E> order) {
        super(new TreeMap<E, Object>(order), true);
    }

    public TreeSet(Collection<? extends E> initial) {
        this();
        addAll(initial);
    }

    public TreeSet(SortedSet<E> initial) {
        this(initial.comparator());
        addAll(initial);
    }

    public Object clone() {
        return new TreeSet<E>(this);
    }
}
