package java.util.concurrent;

import java.util.Collection;

/** A blocking queue of fixed capacity. */
public class ArrayBlockingQueue<E> extends FifoQueue<E> {
    public ArrayBlockingQueue(int capacity) {
        this(capacity, false);
    }

    public ArrayBlockingQueue(int capacity, boolean fair) {
        super(capacity, fair);
    }

    public ArrayBlockingQueue(int capacity, boolean fair, Collection<? extends E> initial) {
        this(capacity, fair);
        for (E element : initial) {
            if (!tryInsert(element, false)) throw new IllegalArgumentException();
        }
    }
}
