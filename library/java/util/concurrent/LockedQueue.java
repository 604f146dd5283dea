package java.util.concurrent;

import java.io.Serializable;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;
import jfence.internal.Vm;

/** Makes a blocking queue of an ordinary one, with a lock and two conditions. The lock orders every access. */
abstract class LockedQueue<E> extends AbstractQueue<E> implements BlockingQueue<E>, Serializable {
    final Queue<E> items;
    final ReentrantLock lock;
    final Condition notEmpty;
    private final Condition notFull;
    private final int capacity;

    LockedQueue(Queue<E> items, int capacity, boolean fair) {
        if (capacity <= 0) throw new IllegalArgumentException();
        this.items = items;
        this.capacity = capacity;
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

    static long nanos(long time, TimeUnit unit) {
        return Math.max(unit.toNanos(time), 0);
    }

    private void store(E element, boolean atFront) {
        if (atFront)
            ((Deque<E>) items).addFirst(element);
        else
            items.offer(element);
        notEmpty.signal();
    }

    private E fetch(boolean fromBack) {
        E element = fromBack ? ((Deque<E>) items).pollLast() : items.poll();
        notFull.signal();
        return element;
    }

    final boolean tryInsert(E element, boolean atFront) {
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

    final boolean insert(E element, boolean atFront, long nanos) throws InterruptedException {
        Objects.requireNonNull(element);
        lock.lockInterruptibly();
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

    final E tryExtract(boolean fromBack) {
        lock.lock();
        try {
            return isReady() ? fetch(fromBack) : null;
        } finally {
            lock.unlock();
        }
    }

    final E extract(boolean fromBack, long nanos) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            return awaitReady(nanos) ? fetch(fromBack) : null;
        } finally {
            lock.unlock();
        }
    }

    /** Runs any other operation on the items, and wakes producers if it made room. */
    final <T> T locked(Supplier<T> operation) {
        lock.lock();
        int before = items.size();
        try {
            return operation.get();
        } finally {
            if (items.size() < before) notFull.signalAll();
            lock.unlock();
        }
    }

    public boolean offer(E element) {
        return tryInsert(element, false);
    }

    public E poll() {
        return tryExtract(false);
    }

    public E take() throws InterruptedException {
        return extract(false, Vm.FOREVER);
    }

    public E poll(long time, TimeUnit unit) throws InterruptedException {
        return extract(false, nanos(time, unit));
    }

    public void put(E element) throws InterruptedException {
        insert(element, false, Vm.FOREVER);
    }

    public boolean offer(E element, long time, TimeUnit unit) throws InterruptedException {
        return insert(element, false, nanos(time, unit));
    }

    public int size() {
        lock.lock();
        try {
            return items.size();
        } finally {
            lock.unlock();
        }
    }

    public int remainingCapacity() {
        return capacity - size();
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

    public void clear() {
        removeIf(element -> true);
    }

    public Object[] toArray() {
        return locked(() -> items.toArray());
    }

    public Iterator<E> iterator() {
        return new Snapshot<E>(toArray(), this::removeSame);
    }

    final void removeSame(Object element) {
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

    public int drainTo(Collection<? super E> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    public int drainTo(Collection<? super E> sink, int most) {
        if (Objects.requireNonNull(sink) == this) throw new IllegalArgumentException();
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
