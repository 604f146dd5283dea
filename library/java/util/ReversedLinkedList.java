package java.util;

/** A view of a linked list from its end. It has to be one too, but its own links stay empty. */
final class ReversedLinkedList<E> extends LinkedList<E> {
    private final LinkedList<E> list;

    ReversedLinkedList(LinkedList<E> list) {
        this.list = list;
    }

    public int size() {
        return list.size();
    }

    public boolean isEmpty() {
        return list.isEmpty();
    }

    public void clear() {
        list.clear();
    }

    public E get(int index) {
        return new ReversedList<E>(list).get(index);
    }

    public boolean add(E element) {
        return list.offerFirst(element);
    }

    public boolean addAll(Collection<? extends E> others) {
        return addAll(size(), others);
    }

    public void addFirst(E element) {
        list.addLast(element);
    }

    public void addLast(E element) {
        list.addFirst(element);
    }

    public E removeFirst() {
        return list.removeLast();
    }

    public E removeLast() {
        return list.removeFirst();
    }

    public E pollFirst() {
        return list.pollLast();
    }

    public E pollLast() {
        return list.pollFirst();
    }

    public E getFirst() {
        return list.getLast();
    }

    public E getLast() {
        return list.getFirst();
    }

    public E peekFirst() {
        return list.peekLast();
    }

    public E peekLast() {
        return list.peekFirst();
    }

    public E poll() {
        return list.pollLast();
    }

    public E peek() {
        return list.peekLast();
    }

    public Iterator<E> descendingIterator() {
        return list.iterator();
    }

    public ListIterator<E> listIterator(int index) {
        return new ReversedList<E>(list).listIterator(index);
    }

    public LinkedList<E> reversed() {
        return list;
    }

    public Object clone() {
        return new LinkedList<E>(this);
    }
}
