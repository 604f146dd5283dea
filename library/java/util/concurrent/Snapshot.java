package java.util.concurrent;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;

/** Walks a copy of a collection's elements. */
final class Snapshot<E> implements Iterator<E> {
    private final Object[] elements;
    /** Removes an element from the collection itself. */
    private final Consumer<Object> remover;
    private int next;
    private boolean removable;

    Snapshot(Object[] elements, Consumer<Object> remover) {
        this.elements = elements;
        this.remover = remover;
    }

    public boolean hasNext() {
        return next < elements.length;
    }

    public E next() {
        if (next == elements.length) throw new NoSuchElementException();
        removable = true;
        return (E) elements[next++];
    }

    public void remove() {
        if (!removable) throw new IllegalStateException();
        removable = false;
        remover.accept(elements[next - 1]);
    }
}
