package java.util.concurrent;

import java.io.Serializable;
import java.lang.invoke.VarHandle;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import jfence.internal.Handles;

/**
 * Michael and Scott's lock-free queue. The head is a spent node, and the tail is a hint that may lag.
 *
 * <p>An element joins when its node is linked, and leaves when its node's item is swapped for null.
 * Those updates and the reads that observe them are volatile, so that all threads agree on one order
 * of operations. The head and the tail only say where to start, and need just release and acquire.
 */
public class ConcurrentLinkedQueue<E> extends AbstractQueue<E> implements Serializable {
    private static final VarHandle HEAD = Handles.field(ConcurrentLinkedQueue.class, "head", Node.class);
    private static final VarHandle TAIL = Handles.field(ConcurrentLinkedQueue.class, "tail", Node.class);
    private static final VarHandle ITEM = Handles.field(Node.class, "item", Object.class);
    private static final VarHandle NEXT = Handles.field(Node.class, "next", Node.class);

    private static final class Node {
        volatile Object item;
        /** The node itself once the head has passed it, so that a stale pointer keeps no chain alive. */
        volatile Node next;

        /** Only reads, if the item is gone. */
        Object take() {
            Object seen = item;
            return seen != null && ITEM.compareAndSet(this, seen, (Object) null) ? seen : null;
        }
    }

    private volatile Node head;
    private volatile Node tail;

    public ConcurrentLinkedQueue() {
        Node spent = new Node();
        head = spent;
        tail = spent;
    }

    public ConcurrentLinkedQueue(Collection<? extends E> initial) {
        this();
        addAll(initial);
    }

    public boolean offer(E element) {
        Node node = new Node();
        // Plain: linking the node publishes it.
        ITEM.set(node, (Object) Objects.requireNonNull(element));
        Node last = (Node) TAIL.getAcquire(this);
        while (true) {
            Node next = (Node) NEXT.compareAndExchange(last, (Node) null, node);
            if (next == null) break;
            last = next == last ? start() : next;
        }
        // A slow thread may move the hint backwards, which costs the next one a few steps.
        TAIL.setRelease(this, node);
        return true;
    }

    public E poll() {
        while (true) {
            Node spent = start();
            Node first = spent.next;
            if (first == null) return null;
            if (first == spent) continue;
            Object item = first.take();
            if (item == null && first.next == null) return null;
            advance(spent, first);
            if (item != null) return (E) item;
        }
    }

    private Node start() {
        return (Node) HEAD.getAcquire(this);
    }

    private void advance(Node spent, Node first) {
        // Release: whoever sees the loop also sees the new head.
        if (HEAD.compareAndSet(this, spent, first)) NEXT.setRelease(spent, spent);
    }

    public E peek() {
        return new Walk().item;
    }

    public boolean isEmpty() {
        return peek() == null;
    }

    public int size() {
        int count = 0;
        for (Walk walk = new Walk(); walk.hasNext(); walk.next()) count++;
        return count;
    }

    public boolean remove(Object element) {
        for (Walk walk = new Walk(); element != null && walk.hasNext();) {
            if (element.equals(walk.next()) && walk.take()) return true;
        }
        return false;
    }

    public Iterator<E> iterator() {
        return new Walk();
    }

    private final class Walk implements Iterator<E> {
        private Node node = start();
        private Node returned;
        E item;

        Walk() {
            step();
        }

        private void step() {
            Node live = node;
            for (item = null; item == null;) {
                Node next = node.next;
                if (next == null) return;
                if (next == node) {
                    node = start();
                    live = node;
                    continue;
                }
                // Unlinks a removed node. The last one always stays, as offers append to it.
                if (node != live) NEXT.compareAndSet(live, node, next);
                node = next;
                item = (E) next.item;
            }
        }

        public boolean hasNext() {
            return item != null;
        }

        public E next() {
            E result = item;
            if (result == null) throw new NoSuchElementException();
            returned = node;
            step();
            return result;
        }

        boolean take() {
            return returned.take() != null;
        }

        public void remove() {
            if (returned == null) throw new IllegalStateException();
            take();
            returned = null;
        }
    }
}
