package java.util;

import jfence.internal.Walks;

/** Builds a queue's throwing methods on {@code offer}, {@code poll} and {@code peek}. */
public abstract class AbstractQueue<E> extends AbstractCollection<E> implements Queue<E> {
    protected AbstractQueue() {}

    public boolean add(E element) {
        if (!offer(element)) throw new IllegalStateException("Queue full");
        return true;
    }

    public E remove() {
        return Walks.present(poll());
    }

    public E element() {
        return Walks.present(peek());
    }

    public void clear() {
        while (poll() != null) {
        }
    }

    public boolean addAll(Collection<? extends E> others) {
        if (others == this) throw new IllegalArgumentException();
        return super.addAll(others);
    }
}
