package java.util;

import java.io.Serializable;
import java.util.function.UnaryOperator;
import jfence.internal.ReadOnlyCursor;

/** A view of a list that refuses every change. */
class ReadOnlyList<E> extends ReadOnlyCollection<E> implements List<E>, Serializable {
    private final List<E> list;

    ReadOnlyList(List<E> list) {
        super(list);
        this.list = list;
    }

    public boolean equals(Object other) {
        return other == this || list.equals(other);
    }

    public int hashCode() {
        return list.hashCode();
    }

    public E get(int index) {
        return list.get(index);
    }

    public int indexOf(Object element) {
        return list.indexOf(element);
    }

    public int lastIndexOf(Object element) {
        return list.lastIndexOf(element);
    }

    public ListIterator<E> listIterator() {
        return listIterator(0);
    }

    public ListIterator<E> listIterator(int index) {
        return new ReadOnlyCursor<E>(list.toArray(), index);
    }

    public List<E> subList(int from, int to) {
        return new ReadOnlyList<E>(list.subList(from, to));
    }

    public E set(int index, E element) {
        throw new UnsupportedOperationException();
    }

    public void add(int index, E element) {
        throw new UnsupportedOperationException();
    }

    public E remove(int index) {
        throw new UnsupportedOperationException();
    }

    public boolean addAll(int index, Collection<? extends E> others) {
        throw new UnsupportedOperationException();
    }

    public void replaceAll(UnaryOperator<E> operator) {
        throw new UnsupportedOperationException();
    }

    public void sort(Comparator<? super E> order) {
        throw new UnsupportedOperationException();
    }
}
