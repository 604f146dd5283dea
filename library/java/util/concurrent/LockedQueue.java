package java.util.concurrent;

import java.util.Collection;
import java.util.Iterator;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;
import jfence.internal.Vm;

/** Makes a blocking queue of an ordinary one, with a lock and two conditions. The lock orders every access. */
abstract class LockedQueue<E> extends WaitingQueue<E> {
    final Queue<E> items;
    final ReentrantLock lock;
    final Condition notEmpty;
    private final Condition notFull;

    LockedQueue(Queue<E> items, int capacity, boolean fair) {
        super(capacity);
        this.items = items;
        lock = new ReentrantLock(fair);
        notEmpty = lock.newCondition();
        notFull = lock.newCondition();
    }

    /** Whether the head may be taken. */
    boolean isReady() {
        return !items.isEmpty();
    }

    /** Returns with the lock held, and false if nothing became ready in time. */
    boolean awaitReady(long nanos) throws InterruptedException {
        while (items.isEmpty()) {
            if (nanos == 0) return false;
            nanos = await(notEmpty, nanos);
        }
        return true;
    }

    /** Takes and returns the time that is left, which is 0 at the end, or {@code Vm.FOREVER}. */
    static long await(Condition condition, long nanos) throws InterruptedException {
        if (nanos != Vm.FOREVER) return Math.max(condition.awaitNanos(nanos), 0);
        condition.await();
        return nanos;
    }

    void link(E element, boolean atFront) {
        items.offer(element);
    }

    E unlink(boolean fromBack) {
        return items.poll();
    }

    private void store(E element, boolean atFront) {
        link(element, atFront);
        notEmpty.signal();
    }

    private E fetch(boolean fromBack) {
        E element = unlink(fromBack);
        notFull.signal();
        return element;
    }

    boolean tryInsert(E element, boolean atFront) {
        Objects.requireNonNull(element);
        lock.lock();
        try {
            if (items.size() == capacity) return false;
            store(element, atFront);
            return true;
        } finally {
            lock.unlock();
        }
    }

    private void lockToWait(long nanos) throws InterruptedException {
        if (heedsInterruptFirst(nanos))
            lock.lockInterruptibly();
        else
            lock.lock();
    }

    final boolean insert(E element, boolean atFront, long nanos) throws InterruptedException {
        Objects.requireNonNull(element);
        lockToWait(nanos);
        try {
            while (items.size() == capacity) {
                if (nanos == 0) return false;
                nanos = await(notFull, nanos);
            }
            store(element, atFront);
            return true;
        } finally {
            lock.unlock();
        }
    }

    E tryExtract(boolean fromBack) {
        lock.lock();
        try {
            return isReady() ? fetch(fromBack) : null;
        } finally {
            lock.unlock();
        }
    }

    final E extract(boolean fromBack, long nanos) throws InterruptedException {
        lockToWait(nanos);
        try {
            return awaitReady(nanos) ? fetch(fromBack) : null;
        } finally {
            lock.unlock();
        }
    }

    void madeRoom() {
        notFull.signalAll();
    }

    /** Runs any other operation on the items, and wakes producers if it made room. */
    final <T> T locked(Supplier<T> operation) {
        lock.lock();
        int before = items.size();
        try {
            return operation.get();
        } finally {
            if (items.size() < before) madeRoom();
            lock.unlock();
        }
    }

    public int size() {
        lock.lock();
        try {
            return items.size();
        } finally {
            lock.unlock();
        }
    }

    public E peek() {
        return locked(() -> items.peek());
    }

    public boolean contains(Object element) {
        return locked(() -> items.contains(element));
    }

    public boolean remove(Object element) {
        return locked(() -> items.remove(element));
    }

    public boolean removeIf(Predicate<? super E> filter) {
        return locked(() -> items.removeIf(filter));
    }

    public Object[] toArray() {
        return locked(() -> items.toArray());
    }

    public Iterator<E> iterator() {
        return new Snapshot<E>(toArray(), this::removeSame);
    }

    private void removeSame(Object element) {
        locked(() -> {
            for (Iterator<E> walk = items.iterator(); walk.hasNext();) {
                if (walk.next() == element) {
                    walk.remove();
                    break;
                }
            }
            return element;
        });
    }

    int drain(Collection<? super E> sink, int most) {
        return locked(() -> {
            int moved = 0;
            for (; moved < most && isReady(); moved++) {
                sink.add(items.peek());
                items.poll();
            }
            return moved;
        });
    }
}
