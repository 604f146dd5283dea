package java.util;

import java.io.Serializable;
import jfence.internal.Vm;
import jfence.internal.Walks;

/** A doubly linked list: a ring through one node that holds no element. */
public class LinkedList<E> extends AbstractSequentialList<E> implements List<E>, Deque<E>, Cloneable, Serializable {
    private static final class Link<E> {
        E element;
        Link<E> before;
        Link<E> after;
    }

    private Link<E> ends;
    private int size;

    public LinkedList() {
        reset();
    }

    public LinkedList(Collection<? extends E> initial) {
        reset();
        addAll(initial);
    }

    private void reset() {
        ends = new Link<>();
        ends.before = ends;
        ends.after = ends;
        size = 0;
        modCount++;
    }

    private void insertBefore(Link<E> after, E element) {
        Link<E> link = new Link<>();
        link.element = element;
        link.before = after.before;
        link.after = after;
        after.before.after = link;
        after.before = link;
        size++;
        modCount++;
    }

    private E unlink(Link<E> link) {
        if (link == ends) throw new NoSuchElementException();
        link.before.after = link.after;
        link.after.before = link.before;
        link.before = null;
        link.after = null;
        size--;
        modCount++;
        return link.element;
    }

    private Link<E> at(int index) {
        Link<E> link = ends;
        if (index < size / 2) {
            for (int i = 0; i <= index; i++) link = link.after;
        } else {
            for (int i = size; i > index; i--) link = link.before;
        }
        return link;
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public void clear() {
        reset();
    }

    public E get(int index) {
        if (index < 0 || index >= size) throw Walks.badIndex(index, size);
        return at(index).element;
    }

    public boolean add(E element) {
        insertBefore(ends, element);
        return true;
    }

    public boolean addAll(Collection<? extends E> others) {
        return addAll(size, others);
    }

    public void addFirst(E element) {
        insertBefore(ends.after, element);
    }

    public void addLast(E element) {
        insertBefore(ends, element);
    }

    public E removeFirst() {
        return unlink(ends.after);
    }

    public E removeLast() {
        return unlink(ends.before);
    }

    public E peekFirst() {
        return ends.after.element;
    }

    public E peekLast() {
        return ends.before.element;
    }

    public boolean offerFirst(E element) {
        addFirst(element);
        return true;
    }

    public E pollFirst() {
        return size == 0 ? null : removeFirst();
    }

    public E getFirst() {
        if (size == 0) throw new NoSuchElementException();
        return peekFirst();
    }

    public boolean offerLast(E element) {
        addLast(element);
        return true;
    }

    public E pollLast() {
        return size == 0 ? null : removeLast();
    }

    public E getLast() {
        if (size == 0) throw new NoSuchElementException();
        return peekLast();
    }

    public boolean offer(E element) {
        return add(element);
    }

    public E poll() {
        return size == 0 ? null : unlink(ends.after);
    }

    public E peek() {
        return ends.after.element;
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

    public boolean removeFirstOccurrence(Object element) {
        return remove(element);
    }

    public boolean removeLastOccurrence(Object element) {
        return Walks.removeFirst(descendingIterator(), element);
    }

    public Iterator<E> descendingIterator() {
        return Walks.backwards(listIterator(size));
    }

    public ListIterator<E> listIterator(int index) {
        checkPosition(index);
        return new Position(index);
    }

    public LinkedList<E> reversed() {
        return new ReversedLinkedList<E>(this);
    }

    public Object clone() {
        LinkedList<E> copy = (LinkedList<E>) Vm.copy(this);
        copy.reset();
        copy.addAll(this);
        return copy;
    }

    private final class Position implements ListIterator<E> {
        private Link<E> next;
        private Link<E> returned;
        private int index;
        private int expected = modCount;

        Position(int index) {
            this.index = index;
            next = at(index);
        }

        public boolean hasNext() {
            return index < size;
        }

        public boolean hasPrevious() {
            return index > 0;
        }

        public int nextIndex() {
            return index;
        }

        public int previousIndex() {
            return index - 1;
        }

        public E next() {
            checkUnchanged(expected);
            if (index >= size) throw new NoSuchElementException();
            returned = next;
            next = next.after;
            index++;
            return returned.element;
        }

        public E previous() {
            checkUnchanged(expected);
            if (index == 0) throw new NoSuchElementException();
            next = next.before;
            returned = next;
            index--;
            return returned.element;
        }

        private Link<E> returned() {
            checkUnchanged(expected);
            if (returned == null) throw new IllegalStateException();
            return returned;
        }

        public void remove() {
            if (returned() == next)
                next = next.after;
            else
                index--;
            unlink(returned);
            returned = null;
            expected = modCount;
        }

        public void set(E element) {
            returned().element = element;
        }

        public void add(E element) {
            checkUnchanged(expected);
            insertBefore(next, element);
            index++;
            returned = null;
            expected = modCount;
        }
    }
}
