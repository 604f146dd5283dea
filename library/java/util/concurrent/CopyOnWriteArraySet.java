package java.util.concurrent;

import java.io.Serializable;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.function.Predicate;

/** A small set that is read far more often than written, in order of insertion. */
public class CopyOnWriteArraySet<E> extends AbstractSet<E> implements Serializable {
    private final CopyOnWriteArrayList<E> list = new CopyOnWriteArrayList<>();

    public CopyOnWriteArraySet() {}

    public CopyOnWriteArraySet(Collection<? extends E> initial) {
        list.addAllAbsent(initial);
    }

    public int size() {
        return list.size();
    }

    public Iterator<E> iterator() {
        return list.iterator();
    }

    public boolean add(E element) {
        return list.addIfAbsent(element);
    }

    public boolean addAll(Collection<? extends E> others) {
        return list.addAllAbsent(others) > 0;
    }

    public boolean remove(Object element) {
        return list.remove(element);
    }

    public boolean removeAll(Collection<?> others) {
        return list.removeAll(others);
    }

    public boolean retainAll(Collection<?> others) {
        return list.retainAll(others);
    }

    public boolean removeIf(Predicate<? super E> filter) {
        return list.removeIf(filter);
    }

    public void clear() {
        list.clear();
    }
}
