package java.util.concurrent;

import java.io.Serializable;
import java.util.AbstractQueue;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;
import jfence.internal.Deadline;

/** Pairs producers with consumers. At any time only one kind is waiting. */
abstract class Rendezvous<E> extends AbstractQueue<E> implements BlockingQueue<E>, Serializable {
    /** Guards the offers. A consumer's offer has no item. */
    final ReentrantLock lock = new ReentrantLock();
    final ArrayDeque<Offer> offers = new ArrayDeque<>();
    private final boolean fair;

    Rendezvous(boolean fair) {
        this.fair = fair;
    }

    /** Returns the offer that it answered. If there is none, it leaves {@code mine}, unless that is null. */
    final Offer match(Object item, Offer mine) {
        while (true) {
            Offer other;
            lock.lock();
            try {
                other = offers.peek();
                if (other == null || (other.item == null) == (item == null)) {
                    if (mine != null) offers.add(mine);
                    return null;
                }
                other = fair ? offers.poll() : offers.pollLast();
            } finally {
                lock.unlock();
            }
            if (other.answer.settle(item)) return other;
        }
    }

    /** Returns the element that changed hands, or null after the deadline. */
    final E meet(E item, Deadline deadline) throws InterruptedException {
        Offer mine = new Offer(item);
        Offer other = match(item, mine);
        if (other != null) return item != null ? item : (E) other.item;
        if (mine.await(deadline)) return item != null ? item : (E) mine.answer.outcome();
        forget(mine);
        Deadline.checkInterrupt();
        return null;
    }

    final void forget(Offer offer) {
        lock.lock();
        try {
            offers.remove(offer);
        } finally {
            lock.unlock();
        }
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
