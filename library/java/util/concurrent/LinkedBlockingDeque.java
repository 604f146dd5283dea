package java.util.concurrent;

import java.util.Collection;
import java.util.Iterator;
import jfence.internal.Vm;
import jfence.internal.Walks;

/** A blocking queue with two ends, that need have no bound. */
public class LinkedBlockingDeque<E> extends FifoQueue<E> implements BlockingDeque<E> {
    public LinkedBlockingDeque() {
        this(Integer.MAX_VALUE);
    }

    public LinkedBlockingDeque(int capacity) {
        super(capacity, false);
    }

    public LinkedBlockingDeque(Collection<? extends E> initial) {
        this();
        for (E element : initial) tryInsert(element, false);
    }

    final boolean heedsInterruptFirst(long nanos) {
        return nanos != Vm.FOREVER;
    }

    public boolean offerFirst(E element) {
        return tryInsert(element, true);
    }

    public boolean offerLast(E element) {
        return tryInsert(element, false);
    }

    public void putFirst(E element) throws InterruptedException {
        insert(element, true, Vm.FOREVER);
    }

    public void putLast(E element) throws InterruptedException {
        insert(element, false, Vm.FOREVER);
    }

    public boolean offerFirst(E element, long time, TimeUnit unit) throws InterruptedException {
        return insert(element, true, nanos(time, unit));
    }

    public boolean offerLast(E element, long time, TimeUnit unit) throws InterruptedException {
        return insert(element, false, nanos(time, unit));
    }

    public E pollFirst() {
        return tryExtract(false);
    }

    public E pollLast() {
        return tryExtract(true);
    }

    public E takeFirst() throws InterruptedException {
        return extract(false, Vm.FOREVER);
    }

    public E takeLast() throws InterruptedException {
        return extract(true, Vm.FOREVER);
    }

    public E pollFirst(long time, TimeUnit unit) throws InterruptedException {
        return extract(false, nanos(time, unit));
    }

    public E pollLast(long time, TimeUnit unit) throws InterruptedException {
        return extract(true, nanos(time, unit));
    }

    public void addFirst(E element) {
        if (!offerFirst(element)) throw new IllegalStateException("Deque full");
    }

    public E removeFirst() {
        return Walks.present(pollFirst());
    }

    public E getFirst() {
        return Walks.present(peekFirst());
    }

    public E peekFirst() {
        return look(false);
    }

    public boolean removeFirstOccurrence(Object element) {
        return removeOccurrence(element, false);
    }

    public void addLast(E element) {
        if (!offerLast(element)) throw new IllegalStateException("Deque full");
    }

    public E removeLast() {
        return Walks.present(pollLast());
    }

    public E getLast() {
        return Walks.present(peekLast());
    }

    public E peekLast() {
        return look(true);
    }

    public boolean removeLastOccurrence(Object element) {
        return removeOccurrence(element, true);
    }

    public boolean add(E element) {
        addLast(element);
        return true;
    }

    public void push(E element) {
        addFirst(element);
    }

    public E pop() {
        return removeFirst();
    }

    public Iterator<E> descendingIterator() {
        return walk(true);
    }
}
