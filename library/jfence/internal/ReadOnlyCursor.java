package jfence.internal;

import java.util.ListIterator;
import java.util.NoSuchElementException;

/** Walks an array that will not change. */
public final class ReadOnlyCursor<E> implements ListIterator<E> {
    private final Object[] elements;
    private int next;

    public ReadOnlyCursor(Object[] elements, int next) {
        if (next < 0 || next > elements.length) throw Walks.badIndex(next, elements.length);
        this.elements = elements;
        this.next = next;
    }

    public boolean hasNext() {
        return next < elements.length;
    }

    public boolean hasPrevious() {
        return next > 0;
    }

    public int nextIndex() {
        return next;
    }

    public int previousIndex() {
        return next - 1;
    }

    public E next() {
        if (next == elements.length) throw new NoSuchElementException();
        return (E) elements[next++];
    }

    public E previous() {
        if (next == 0) throw new NoSuchElementException();
        return (E) elements[--next];
    }

    public void remove() {
        throw new UnsupportedOperationException();
    }

    public void set(E element) {
        throw new UnsupportedOperationException();
    }

    public void add(E element) {
        throw new UnsupportedOperationException();
    }
}
