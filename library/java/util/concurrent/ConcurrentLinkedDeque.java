package java.util.concurrent;

import java.io.Serializable;
import java.lang.invoke.VarHandle;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.Objects;
import jfence.internal.Handles;
import jfence.internal.Walks;

/**
 * A doubly linked list with no lock, whose ends share no variable while elements lie between them.
 *
 * <p>An element joins when its node replaces the null link at one end, and leaves when its item is
 * swapped for null. The two end nodes always stay. Any other link may be moved past spent nodes at any
 * time: nothing is ever inserted between two nodes, so even a stale link skips no element.
 */
public class ConcurrentLinkedDeque<E> extends AbstractQueue<E> implements Deque<E>, Serializable {
    private static final VarHandle ITEM = Handles.field(Node.class, "item", Object.class);
    private static final VarHandle BEFORE = Handles.field(Node.class, "before", Node.class);
    private static final VarHandle AFTER = Handles.field(Node.class, "after", Node.class);
    private static final VarHandle HEAD = Handles.field(ConcurrentLinkedDeque.class, "head", Node.class);
    private static final VarHandle TAIL = Handles.field(ConcurrentLinkedDeque.class, "tail", Node.class);
    private static final boolean FRONT = true, BACK = false;

    private static final class Node {
        volatile Object item;
        volatile Node before, after;

        Node towards(boolean front) {
            return front ? before : after;
        }

        /** The nearest node on one side that has an element or is the end. It may be this one. */
        Node anchor(boolean front) {
            Node at = this;
            for (Node next; at.item == null && (next = at.towards(front)) != null;) at = next;
            return at;
        }

        boolean take(Object seen) {
            if (!ITEM.compareAndSet(this, seen, (Object) null)) return false;
            Node left = anchor(FRONT), right = anchor(BACK);
            if (left != right) {
                AFTER.setRelease(left, right);
                BEFORE.setRelease(right, left);
            }
            return true;
        }
    }

    /** Where to start looking for each end. */
    private volatile Node head, tail;

    public ConcurrentLinkedDeque() {
        Node spent = new Node();
        head = spent;
        tail = spent;
    }

    public ConcurrentLinkedDeque(Collection<? extends E> initial) {
        this();
        addAll(initial);
    }

    private Node end(boolean front) {
        Node at = front ? head : tail;
        for (Node next; (next = at.towards(front)) != null;) at = next;
        return at;
    }

    private boolean insert(E element, boolean front) {
        Node node = new Node();
        // Plain: linking the node publishes it.
        ITEM.set(node, (Object) Objects.requireNonNull(element));
        while (true) {
            Node end = end(front);
            if (front) {
                AFTER.set(node, end);
                if (!BEFORE.compareAndSet(end, (Node) null, node)) continue;
                HEAD.setRelease(this, node);
            } else {
                BEFORE.set(node, end);
                if (!AFTER.compareAndSet(end, (Node) null, node)) continue;
                TAIL.setRelease(this, node);
            }
            return true;
        }
    }

    private E fetch(boolean front, boolean removes) {
        while (true) {
            Node end = end(front), node = end.anchor(!front);
            Object item = node.item;
            // A new end would come first, and an element that has just gone may have others behind it.
            if (item == null && node.towards(!front) != null || end.towards(front) != null) continue;
            if (item == null || !removes || node.take(item)) return (E) item;
        }
    }

    private boolean removeOccurrence(Object element, boolean front) {
        Objects.requireNonNull(element);
        for (Node node = end(front); node != null; node = node.towards(!front)) {
            Object item = node.item;
            if (item != null && element.equals(item) && node.take(item)) return true;
        }
        return false;
    }

    public void addFirst(E element) {
        insert(element, FRONT);
    }

    public boolean offerFirst(E element) {
        return insert(element, FRONT);
    }

    public E removeFirst() {
        return Walks.present(fetch(FRONT, true));
    }

    public E pollFirst() {
        return fetch(FRONT, true);
    }

    public E getFirst() {
        return Walks.present(fetch(FRONT, false));
    }

    public E peekFirst() {
        return fetch(FRONT, false);
    }

    public boolean removeFirstOccurrence(Object element) {
        return removeOccurrence(element, FRONT);
    }

    public void addLast(E element) {
        insert(element, BACK);
    }

    public boolean offerLast(E element) {
        return insert(element, BACK);
    }

    public E removeLast() {
        return Walks.present(fetch(BACK, true));
    }

    public E pollLast() {
        return fetch(BACK, true);
    }

    public E getLast() {
        return Walks.present(fetch(BACK, false));
    }

    public E peekLast() {
        return fetch(BACK, false);
    }

    public boolean removeLastOccurrence(Object element) {
        return removeOccurrence(element, BACK);
    }

    public boolean offer(E element) {
        return offerLast(element);
    }

    public E poll() {
        return pollFirst();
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

    public boolean remove(Object element) {
        return removeFirstOccurrence(element);
    }

    public boolean isEmpty() {
        return peekFirst() == null;
    }

    public int size() {
        int count = 0;
        for (Walk walk = new Walk(FRONT); walk.hasNext(); walk.next()) count++;
        return count;
    }

    public Iterator<E> iterator() {
        return new Walk(FRONT);
    }

    public Iterator<E> descendingIterator() {
        return new Walk(BACK);
    }

    private final class Walk extends Lookahead<E, Node> {
        private final boolean fromFront;

        Walk(boolean fromFront) {
            this.fromFront = fromFront;
            started();
        }

        void advance(Node from) {
            Node node = from == null ? end(fromFront) : from.towards(!fromFront);
            Object item = null;
            while (node != null && (item = node.item) == null) node = node.towards(!fromFront);
            found(node, item);
        }

        void remove(Node node) {
            Object item = node.item;
            if (item != null) node.take(item);
        }
    }
}
