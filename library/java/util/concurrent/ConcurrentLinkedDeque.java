package java.util.concurrent;

import java.io.Serializable;
import java.util.AbstractCollection;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.Objects;

/** An unbounded deque for many threads. Each operation holds a lock for a few steps. */
public class ConcurrentLinkedDeque<E> extends AbstractCollection<E> implements Deque<E>, Serializable {
    private final LinkedBlockingDeque<E> items = new LinkedBlockingDeque<>();

    public ConcurrentLinkedDeque() {}

    public ConcurrentLinkedDeque(Collection<? extends E> initial) {
        items.addAll(initial);
    }

    public void addFirst(E element) {
        items.addFirst(element);
    }

    public boolean offerFirst(E element) {
        return items.offerFirst(element);
    }

    public E removeFirst() {
        return items.removeFirst();
    }

    public E pollFirst() {
        return items.pollFirst();
    }

    public E getFirst() {
        return items.getFirst();
    }

    public E peekFirst() {
        return items.peekFirst();
    }

    public boolean removeFirstOccurrence(Object element) {
        return items.removeFirstOccurrence(element);
    }

    public void addLast(E element) {
        items.addLast(element);
    }

    public boolean offerLast(E element) {
        return items.offerLast(element);
    }

    public E removeLast() {
        return items.removeLast();
    }

    public E pollLast() {
        return items.pollLast();
    }

    public E getLast() {
        return items.getLast();
    }

    public E peekLast() {
        return items.peekLast();
    }

    public boolean removeLastOccurrence(Object element) {
        return items.removeLastOccurrence(element);
    }

    public boolean add(E element) {
        return items.add(element);
    }

    public E remove() {
        return items.remove();
    }

    public E element() {
        return items.element();
    }

    public void clear() {
        items.clear();
    }

    public boolean offer(E element) {
        return items.offer(element);
    }

    public E poll() {
        return items.poll();
    }

    public E peek() {
        return items.peek();
    }

    public void push(E element) {
        items.push(element);
    }

    public E pop() {
        return items.pop();
    }

    public boolean remove(Object element) {
        return items.remove(Objects.requireNonNull(element));
    }

    public int size() {
        return items.size();
    }

    public Iterator<E> iterator() {
        return items.iterator();
    }

    public Iterator<E> descendingIterator() {
        return items.descendingIterator();
    }
}
