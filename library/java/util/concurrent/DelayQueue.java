package java.util.concurrent;

import java.util.Collection;
import java.util.PriorityQueue;
import jfence.internal.Vm;

/** An unbounded blocking queue that gives out each element once it is due. */
public class DelayQueue<E extends Delayed> extends LockedQueue<E> {
    public DelayQueue() {
        super(new PriorityQueue<E>(), Integer.MAX_VALUE, false);
    }

    public DelayQueue(Collection<? extends E> initial) {
        this();
        addAll(initial);
    }

    boolean isReady() {
        return !items.isEmpty() && items.peek().getDelay(TimeUnit.NANOSECONDS) <= 0;
    }

    boolean awaitReady(long nanos) throws InterruptedException {
        try {
            while (true) {
                long delay = items.isEmpty() ? Long.MAX_VALUE : items.peek().getDelay(TimeUnit.NANOSECONDS);
                if (delay <= 0) return true;
                if (nanos == 0) return false;
                if (items.isEmpty() || nanos != Vm.FOREVER && nanos < delay) {
                    nanos = await(notEmpty, nanos);
                    continue;
                }
                long waited = delay - await(notEmpty, delay);
                if (nanos != Vm.FOREVER) nanos -= waited;
            }
        } finally {
            // Someone else must watch the clock for the next element.
            if (!items.isEmpty()) notEmpty.signal();
        }
    }

    public boolean add(E element) {
        return offer(element);
    }

    public boolean offer(E element) {
        return tryInsert(element, false);
    }

    public void put(E element) {
        offer(element);
    }

    public boolean offer(E element, long time, TimeUnit unit) {
        return offer(element);
    }

    public E poll() {
        return super.poll();
    }

    public E take() throws InterruptedException {
        return super.take();
    }

    public E poll(long time, TimeUnit unit) throws InterruptedException {
        return super.poll(time, unit);
    }

    public E peek() {
        return super.peek();
    }

    public int remainingCapacity() {
        return Integer.MAX_VALUE;
    }
}
