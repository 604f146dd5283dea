package java.util;

import java.io.Serializable;
import java.util.function.Predicate;
import jfence.internal.ArrayCopy;
import jfence.internal.Vm;
import jfence.internal.Walks;

/** A deque in a ring whose length is a power of two. */
public class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E>, Cloneable, Serializable {
    private Object[] ring = new Object[16];
    private int head;
    private int size;

    public ArrayDeque() {}

    public ArrayDeque(int capacity) {}

    public ArrayDeque(Collection<? extends E> initial) {
        addAll(initial);
    }

    private int slot(int index) {
        return (head + index) & (ring.length - 1);
    }

    private Object[] unrolled(int length) {
        int first = Math.min(size, ring.length - head);
        Object[] copy = new Object[length];
        ArrayCopy.copy(ring, head, copy, 0, first);
        ArrayCopy.copy(ring, 0, copy, first, size - first);
        return copy;
    }

    private void grow() {
        if (2 * size < 0) throw new OutOfMemoryError("Required array length too large");
        ring = unrolled(2 * size);
        head = 0;
    }

    public void addFirst(E element) {
        Objects.requireNonNull(element);
        if (size == ring.length) grow();
        head = slot(-1);
        ring[head] = element;
        size++;
    }

    public void addLast(E element) {
        Objects.requireNonNull(element);
        if (size == ring.length) grow();
        ring[slot(size++)] = element;
    }

    public E pollFirst() {
        if (size == 0) return null;
        E element = (E) ring[head];
        ring[head] = null;
        head = slot(1);
        size--;
        return element;
    }

    public E pollLast() {
        if (size == 0) return null;
        int last = slot(--size);
        E element = (E) ring[last];
        ring[last] = null;
        return element;
    }

    public E peekFirst() {
        return (E) ring[head];
    }

    public E peekLast() {
        return (E) ring[slot(size - 1)];
    }

    public boolean offerFirst(E element) {
        addFirst(element);
        return true;
    }

    public E removeFirst() {
        return Walks.present(pollFirst());
    }

    public E getFirst() {
        return Walks.present(peekFirst());
    }

    public boolean offerLast(E element) {
        addLast(element);
        return true;
    }

    public E removeLast() {
        return Walks.present(pollLast());
    }

    public E getLast() {
        return Walks.present(peekLast());
    }

    public boolean add(E element) {
        addLast(element);
        return true;
    }

    public boolean offer(E element) {
        addLast(element);
        return true;
    }

    public E poll() {
        return pollFirst();
    }

    public E peek() {
        return peekFirst();
    }

    public E remove() {
        return removeFirst();
    }

    public E element() {
        return getFirst();
    }

    public void push(E element) {
        addFirst(element);
    }

    public E pop() {
        return removeFirst();
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public void clear() {
        while (size > 0) ring[slot(--size)] = null;
    }

    public boolean removeFirstOccurrence(Object element) {
        return remove(element);
    }

    public boolean removeLastOccurrence(Object element) {
        return Walks.removeFirst(descendingIterator(), element);
    }

    public boolean removeIf(Predicate<? super E> filter) {
        List<E> kept = new ArrayList<>(this);
        if (!kept.removeIf(filter)) return false;
        clear();
        addAll(kept);
        return true;
    }

    public Object[] toArray() {
        return unrolled(size);
    }

    public ArrayDeque<E> clone() {
        ArrayDeque<E> copy = (ArrayDeque<E>) Vm.copy(this);
        copy.ring = ring.clone();
        return copy;
    }

    public Iterator<E> iterator() {
        return new Walk(0, 1);
    }

    public Iterator<E> descendingIterator() {
        return new Walk(size - 1, -1);
    }

    /** Notices a change only where it finds a slot empty. */
    private final class Walk implements Iterator<E> {
        private final int step;
        private int next;
        private int left = size;
        private boolean removable;

        Walk(int first, int step) {
            next = slot(first);
            this.step = step;
        }

        public boolean hasNext() {
            return left > 0;
        }

        public E next() {
            if (left == 0) throw new NoSuchElementException();
            E element = (E) ring[next];
            if (element == null) throw new ConcurrentModificationException();
            next = (next + step) & (ring.length - 1);
            left--;
            removable = true;
            return element;
        }

        public void remove() {
            if (!removable) throw new IllegalStateException();
            removable = false;
            int index = (next - step - head) & (ring.length - 1);
            // Closes the gap from the nearer end.
            if (index < size / 2) {
                for (int i = index; i > 0; i--) ring[slot(i)] = ring[slot(i - 1)];
                pollFirst();
            } else {
                for (int i = index + 1; i < size; i++) ring[slot(i - 1)] = ring[slot(i)];
                pollLast();
            }
            next = slot(step > 0 ? index : index - 1);
        }
    }
}
