package java.util.concurrent;

import java.util.concurrent.atomic.AtomicReference;
import jfence.internal.Deadline;

/** Where two threads meet and swap objects. The first leaves an offer in a slot, and the second takes it. */
public class Exchanger<V> {
    private final AtomicReference<Offer> slot = new AtomicReference<>();

    public Exchanger() {}

    public V exchange(V item) throws InterruptedException {
        return (V) meet(item, null);
    }

    public V exchange(V item, long time, TimeUnit unit) throws InterruptedException, TimeoutException {
        Object got = meet(item, new Deadline(time, unit));
        if (got == slot) throw new TimeoutException();
        return (V) got;
    }

    /** Returns the slot itself after the deadline. */
    private Object meet(V item, Deadline deadline) throws InterruptedException {
        Deadline.checkInterrupt();
        Offer mine = new Offer(item);
        for (Offer other; (other = slot.compareAndExchange(null, mine)) != null;) {
            if (slot.compareAndSet(other, null) && other.answer.settle(item)) return other.item;
        }
        if (mine.await(this, deadline)) return mine.answer.outcome();
        slot.compareAndSet(mine, null);
        Deadline.checkInterrupt();
        return slot;
    }
}
