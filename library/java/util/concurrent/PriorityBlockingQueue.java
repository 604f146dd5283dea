package java.util.concurrent;

import java.util.Collection;
import java.util.Comparator;
import java.util.PriorityQueue;

/** An unbounded blocking queue that gives out its least element first. */
public class PriorityBlockingQueue<E> extends LockedQueue<E> {
    public PriorityBlockingQueue() {
        this(11, null);
    }

    public PriorityBlockingQueue(int capacity) {
        this(capacity, null);
    }

    public PriorityBlockingQueue(int capacity, Comparator<? super E> order) {
        super(new PriorityQueue<E>(capacity, order), Integer.MAX_VALUE, false);
    }

    public PriorityBlockingQueue(Collection<? extends E> initial) {
        super(new PriorityQueue<E>(initial), Integer.MAX_VALUE, false);
    }

    public Comparator<? super E> comparator() {
        return ((PriorityQueue<E>) items).comparator();
    }

    public void put(E element) {
        offer(element);
    }

    public boolean offer(E element, long time, TimeUnit unit) {
        return offer(element);
    }

    public int remainingCapacity() {
        return Integer.MAX_VALUE;
    }
}
