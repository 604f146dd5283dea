package java.util.concurrent;

import java.util.Collection;

/** A blocking queue that need have no bound. */
public class LinkedBlockingQueue<E> extends FifoQueue<E> {
    public LinkedBlockingQueue() {
        this(Integer.MAX_VALUE);
    }

    public LinkedBlockingQueue(int capacity) {
        super(capacity, false);
    }

    public LinkedBlockingQueue(Collection<? extends E> initial) {
        this();
        for (E element : initial) tryInsert(element, false);
    }
}
