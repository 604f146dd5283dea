package java.util;

/** A view of a deque from its end. */
final class ReversedDeque<E> extends AbstractCollection<E> implements Deque<E> {
    private final Deque<E> deque;

    ReversedDeque(Deque<E> deque) {
        this.deque = deque;
    }

    public int size() {
        return deque.size();
    }

    public void addFirst(E element) {
        deque.addLast(element);
    }

    public void addLast(E element) {
        deque.addFirst(element);
    }

    public E removeFirst() {
        return deque.removeLast();
    }

    public E removeLast() {
        return deque.removeFirst();
    }

    public E pollFirst() {
        return deque.pollLast();
    }

    public E pollLast() {
        return deque.pollFirst();
    }

    public E getFirst() {
        return deque.getLast();
    }

    public E getLast() {
        return deque.getFirst();
    }

    public E peekFirst() {
        return deque.peekLast();
    }

    public E peekLast() {
        return deque.peekFirst();
    }

    public boolean offerFirst(E element) {
        return deque.offerLast(element);
    }

    public boolean offerLast(E element) {
        return deque.offerFirst(element);
    }

    public boolean removeFirstOccurrence(Object element) {
        return deque.removeLastOccurrence(element);
    }

    public boolean removeLastOccurrence(Object element) {
        return deque.removeFirstOccurrence(element);
    }

    public boolean add(E element) {
        addLast(element);
        return true;
    }

    public boolean offer(E element) {
        return offerLast(element);
    }

    public E remove() {
        return removeFirst();
    }

    public E poll() {
        return pollFirst();
    }

    public E element() {
        return getFirst();
    }

    public E peek() {
        return peekFirst();
    }

    public void push(E element) {
        addFirst(element);
    }

    public E pop() {
        return removeFirst();
    }

    public Iterator<E> iterator() {
        return deque.descendingIterator();
    }

    public Iterator<E> descendingIterator() {
        return deque.iterator();
    }

    public Deque<E> reversed() {
        return deque;
    }
}
