package java.util.concurrent;

import java.util.Collection;
import java.util.Objects;
import jfence.internal.Deadline;

/** Pairs producers with consumers. At any time only one kind is waiting. */
abstract class Rendezvous<E> extends ConcurrentQueue<E> implements BlockingQueue<E> {
    /**
     * Returns the offer that it answered. If there is none, it leaves {@code mine}, or with null has only
     * read. A consumer's offer has no item.
     */
    abstract Offer match(Object item, Offer mine);

    /** Drops an offer that was withdrawn. */
    abstract void forget(Offer offer);

    /** Returns the element that changed hands, or null after the deadline. */
    final E meet(E item, Deadline deadline) throws InterruptedException {
        Offer mine = new Offer(item);
        Offer other = match(item, mine);
        if (other != null) return item != null ? item : (E) other.item;
        if (mine.await(this, deadline)) return item != null ? item : (E) mine.answer.outcome();
        forget(mine);
        Deadline.checkInterrupt();
        return null;
    }

    public E poll() {
        Offer other = match(null, null);
        return other == null ? null : (E) other.item;
    }

    public E take() throws InterruptedException {
        return meet(null, null);
    }

    public E poll(long time, TimeUnit unit) throws InterruptedException {
        return meet(null, new Deadline(time, unit));
    }

    public int drainTo(Collection<? super E> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    public int drainTo(Collection<? super E> sink, int most) {
        if (Objects.requireNonNull(sink) == this) throw new IllegalArgumentException();
        int moved = 0;
        for (E element; moved < most && (element = poll()) != null; moved++) sink.add(element);
        return moved;
    }
}
