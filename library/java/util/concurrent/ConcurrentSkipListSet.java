package java.util.concurrent;

import java.io.Serializable;
import java.util.Collection;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.SortedSet;
import jfence.internal.OrderedKeys;

/** The keys of a {@link ConcurrentSkipListMap}. */
public class ConcurrentSkipListSet<E> extends OrderedKeys<E> implements NavigableSet<E>, Cloneable, Serializable {
    public ConcurrentSkipListSet() {
        this((Comparator<? super E>) null);
    }

    public ConcurrentSkipListSet(Comparator<? super E> order) {
        super(new ConcurrentSkipListMap<E, Object>(order), true);
    }

    public ConcurrentSkipListSet(Collection<? extends E> initial) {
        this();
        addAll(initial);
    }

    public ConcurrentSkipListSet(SortedSet<E> initial) {
        this(initial.comparator());
        addAll(initial);
    }

    public NavigableSet<E> subSet(E from, E to) {
        return subSet(from, true, to, false);
    }

    public NavigableSet<E> headSet(E to) {
        return headSet(to, false);
    }

    public NavigableSet<E> tailSet(E from) {
        return tailSet(from, true);
    }

    public ConcurrentSkipListSet<E> clone() {
        return new ConcurrentSkipListSet<E>(this);
    }
}
