package java.util.concurrent;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import jfence.internal.Deadline;

/** An unbounded queue whose producers may wait until their element is taken. */
public class LinkedTransferQueue<E> extends Rendezvous<E> implements TransferQueue<E> {
    public LinkedTransferQueue() {
        super(true);
    }

    public LinkedTransferQueue(Collection<? extends E> initial) {
        this();
        addAll(initial);
    }

    public boolean offer(E element) {
        match(Objects.requireNonNull(element), new Offer(element));
        return true;
    }

    public void put(E element) {
        offer(element);
    }

    public boolean offer(E element, long time, TimeUnit unit) {
        return offer(element);
    }

    public boolean tryTransfer(E element) {
        return match(Objects.requireNonNull(element), null) != null;
    }

    public void transfer(E element) throws InterruptedException {
        meet(Objects.requireNonNull(element), null);
    }

    public boolean tryTransfer(E element, long time, TimeUnit unit) throws InterruptedException {
        return meet(Objects.requireNonNull(element), new Deadline(time, unit)) != null;
    }

    public E peek() {
        lock.lock();
        try {
            return offers.isEmpty() ? null : (E) offers.peek().item;
        } finally {
            lock.unlock();
        }
    }

    private int count(boolean producers) {
        lock.lock();
        try {
            return (peek() != null) == producers ? offers.size() : 0;
        } finally {
            lock.unlock();
        }
    }

    public int size() {
        return count(true);
    }

    public int getWaitingConsumerCount() {
        return count(false);
    }

    public boolean hasWaitingConsumer() {
        return count(false) > 0;
    }

    public int remainingCapacity() {
        return Integer.MAX_VALUE;
    }

    public Iterator<E> iterator() {
        List<Object> items = new ArrayList<>();
        lock.lock();
        try {
            for (Offer offer : offers) {
                if (offer.item != null) items.add(offer.item);
            }
        } finally {
            lock.unlock();
        }
        return new Snapshot<E>(items.toArray(), this::remove);
    }

    public boolean remove(Object element) {
        lock.lock();
        try {
            for (Offer offer : offers) {
                if (element != null && element.equals(offer.item) && offer.answer.settle(null))
                    return offers.remove(offer);
            }
            return false;
        } finally {
            lock.unlock();
        }
    }
}
