package java.util.concurrent;

import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;
import jfence.internal.Deadline;

/** A queue with no room: each element goes straight from a producer to a consumer. */
public class SynchronousQueue<E> extends Rendezvous<E> {
    public SynchronousQueue() {
        super(false);
    }

    public SynchronousQueue(boolean fair) {
        super(fair);
    }

    public boolean offer(E element) {
        return match(Objects.requireNonNull(element), null) != null;
    }

    public void put(E element) throws InterruptedException {
        meet(Objects.requireNonNull(element), null);
    }

    public boolean offer(E element, long time, TimeUnit unit) throws InterruptedException {
        return meet(Objects.requireNonNull(element), new Deadline(time, unit)) != null;
    }

    public E peek() {
        return null;
    }

    public int size() {
        return 0;
    }

    public int remainingCapacity() {
        return 0;
    }

    public void clear() {}

    public Iterator<E> iterator() {
        return Collections.emptyIterator();
    }
}
