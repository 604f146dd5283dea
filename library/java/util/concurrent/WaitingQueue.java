package java.util.concurrent;

import java.util.Arrays;
import java.util.Collection;
import java.util.Objects;
import jfence.internal.Vm;

/** Builds a blocking queue's methods on a few. A time is in nanoseconds, or {@code Vm.FOREVER}. */
abstract class WaitingQueue<E> extends ConcurrentQueue<E> implements BlockingQueue<E> {
    final int capacity;

    WaitingQueue(int capacity) {
        if (capacity <= 0) throw new IllegalArgumentException();
        this.capacity = capacity;
    }

    abstract boolean tryInsert(E element, boolean atFront);
    abstract boolean insert(E element, boolean atFront, long nanos) throws InterruptedException;
    abstract E tryExtract(boolean fromBack);
    abstract E extract(boolean fromBack, long nanos) throws InterruptedException;
    abstract int drain(Collection<? super E> sink, int most);

    /** Whether a call that could wait throws if its thread has been interrupted, even when it need not wait. */
    boolean heedsInterruptFirst(long nanos) {
        return true;
    }

    static long nanos(long time, TimeUnit unit) {
        return Math.max(unit.toNanos(time), 0);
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

    public int remainingCapacity() {
        return capacity - size();
    }

    public void clear() {
        removeIf(element -> true);
    }

    public boolean removeAll(Collection<?> others) {
        return removeIf(others::contains);
    }

    public boolean retainAll(Collection<?> others) {
        Objects.requireNonNull(others);
        return removeIf(element -> !others.contains(element));
    }

    public <T> T[] toArray(T[] array) {
        return Arrays.asList(toArray()).toArray(array);
    }

    public String toString() {
        Object[] elements = toArray();
        for (int i = 0; i < elements.length; i++) {
            if (elements[i] == this) elements[i] = "(this Collection)";
        }
        return Arrays.toString(elements);
    }

    public int drainTo(Collection<? super E> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    public int drainTo(Collection<? super E> sink, int most) {
        if (Objects.requireNonNull(sink) == this) throw new IllegalArgumentException();
        return most <= 0 ? 0 : drain(sink, most);
    }
}
