package java.util;

import jfence.internal.Walks;

/** Builds a list on its list iterator. */
public abstract class AbstractSequentialList<E> extends AbstractList<E> {
    protected AbstractSequentialList() {}

    public abstract ListIterator<E> listIterator(int index);

    public Iterator<E> iterator() {
        return listIterator(0);
    }

    private ListIterator<E> before(int index) {
        if (index == size()) throw Walks.badIndex(index, index);
        return listIterator(index);
    }

    public E get(int index) {
        return before(index).next();
    }

    public E set(int index, E element) {
        ListIterator<E> walk = before(index);
        E old = walk.next();
        walk.set(element);
        return old;
    }

    public void add(int index, E element) {
        listIterator(index).add(element);
    }

    public E remove(int index) {
        ListIterator<E> walk = before(index);
        E old = walk.next();
        walk.remove();
        return old;
    }
}
