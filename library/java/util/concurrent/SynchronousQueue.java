package java.util.concurrent;

import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import jfence.internal.Deadline;

/** A queue with no room: each element goes straight from a producer to a consumer. */
public class SynchronousQueue<E> extends Rendezvous<E> {
    /** A list that never changes, with the latest offer first. It is no longer than there are threads. */
    private static final class Waiting {
        final Offer offer;
        final Waiting earlier;

        Waiting(Offer offer, Waiting earlier) {
            this.offer = offer;
            this.earlier = earlier;
        }

        static Waiting without(Waiting list, Offer offer) {
            Waiting later = null;
            for (; list != null && list.offer != offer; list = list.earlier) later = new Waiting(list.offer, later);
            if (list != null) list = list.earlier;
            for (; later != null; later = later.earlier) list = new Waiting(later.offer, list);
            return list;
        }
    }

    private final AtomicReference<Waiting> waiting = new AtomicReference<>();
    private final boolean fair;

    public SynchronousQueue() {
        this(false);
    }

    public SynchronousQueue(boolean fair) {
        this.fair = fair;
    }

    Offer match(Object item, Offer mine) {
        while (true) {
            Waiting all = waiting.get(), chosen = all;
            if (all == null || (all.offer.item == null) == (item == null)) {
                if (mine == null || waiting.compareAndSet(all, new Waiting(mine, all))) return null;
                continue;
            }
            while (fair && chosen.earlier != null) chosen = chosen.earlier;
            Offer other = chosen.offer;
            if (waiting.compareAndSet(all, Waiting.without(all, other)) && other.answer.settle(item)) return other;
        }
    }

    void forget(Offer offer) {
        waiting.updateAndGet(all -> Waiting.without(all, offer));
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
