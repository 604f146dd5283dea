package java.util.concurrent;

import java.util.AbstractQueue;
import java.util.Iterator;

/** A doubly linked list that a lock guards. */
final class Chain<E> extends AbstractQueue<E> {
    static final class Node {
        /** Null once it has left. */
        Object item;
        /** A node that has left at an end points to itself, so that it keeps no others alive. */
        Node before, after;
    }

    private Node first, last;
    private int size;

    public int size() {
        return size;
    }

    void link(E element, boolean atFront) {
        Node node = new Node();
        node.item = element;
        join(atFront ? null : last, node, atFront ? first : null);
        size++;
    }

    private void join(Node before, Node node, Node after) {
        join(before, node);
        join(node, after);
    }

    private void join(Node before, Node after) {
        if (before == null)
            first = after;
        else
            before.after = after;
        if (after == null)
            last = before;
        else
            after.before = before;
    }

    /** Null if there is no node, or it has left already. */
    E unlink(Node node) {
        Object item = node == null ? null : node.item;
        if (item == null) return null;
        node.item = null;
        join(node.before, node.after);
        if (node.before == null)
            node.after = node;
        else if (node.after == null)
            node.before = node;
        size--;
        return (E) item;
    }

    Node end(boolean back) {
        return back ? last : first;
    }

    /** The next node that has an element, even if this one has left. After null comes the first. */
    Node next(Node node, boolean backwards) {
        do {
            Node next = node == null ? null : backwards ? node.before : node.after;
            node = next == node ? end(backwards) : next;
        } while (node != null && node.item == null);
        return node;
    }

    public boolean offer(E element) {
        link(element, false);
        return true;
    }

    public E poll() {
        return unlink(first);
    }

    public E peek() {
        return first == null ? null : (E) first.item;
    }

    public Iterator<E> iterator() {
        return new Lookahead<E, Node>() {
            void advance(Node from) {
                Node node = Chain.this.next(from, false);
                found(node, node == null ? null : node.item);
            }
            void remove(Node node) {
                unlink(node);
            }
        }.started();
    }
}
