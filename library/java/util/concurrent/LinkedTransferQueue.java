package java.util.concurrent;

import java.lang.invoke.VarHandle;
import java.util.Collection;
import java.util.Iterator;
import java.util.Objects;
import jfence.internal.Deadline;
import jfence.internal.Handles;

/**
 * An unbounded queue whose producers may wait until their element is taken: Scherer and Scott's dual
 * queue. An offer is spent once it has an answer. The head is a spent node, and the tail is a hint.
 */
public class LinkedTransferQueue<E> extends Rendezvous<E> implements TransferQueue<E> {
    private static final VarHandle HEAD = Handles.field(LinkedTransferQueue.class, "head", Node.class);
    private static final VarHandle NEXT = Handles.field(Node.class, "next", Node.class);

    private static final class Node {
        final Offer offer;
        volatile Node next;

        Node(Offer offer) {
            this.offer = offer;
        }

        boolean isOpen() {
            return !offer.answer.isSettled();
        }
    }

    private volatile Node head = new Node(null), tail = head;

    public LinkedTransferQueue() {}

    public LinkedTransferQueue(Collection<? extends E> initial) {
        this();
        addAll(initial);
    }

    Offer match(Object item, Offer mine) {
        Node last = tail;
        // No offer of the other kind is open ahead of one of this kind.
        Node start = last.offer != null && (last.offer.item == null) == (item == null) ? null : head;
        for (Node at = start == null ? last : start;;) {
            Node next = at.next;
            if (next == null) {
                if (mine == null) return null;
                Node node = new Node(mine);
                if (!NEXT.compareAndSet(at, (Node) null, node)) continue;
                tail = node;
                return null;
            }
            at = next;
            boolean isAlike = (at.offer.item == null) == (item == null);
            boolean answered = !isAlike && at.offer.answer.settle(item);
            if (start != null) start = !(isAlike && at.isOpen()) && HEAD.compareAndSet(this, start, at) ? at : null;
            if (answered) return at.offer;
        }
    }

    /** Unlinks the spent nodes, but never the last, since offers are put behind it. */
    void forget(Offer offer) {
        for (Node at = head, next; at.offer != offer && (next = at.next) != null;) {
            if (next.isOpen() || next.next == null || !NEXT.compareAndSet(at, next, next.next)) at = next;
            if (next.offer == offer) return;
        }
    }

    /** The first open offer after a node, of a producer or of a consumer. */
    private static Node openAfter(Node node, boolean produces) {
        do node = node.next;
        while (node != null && !((node.offer.item != null) == produces && node.isOpen()));
        return node;
    }

    private boolean withdraw(Node node) {
        if (!node.offer.answer.settle(null)) return false;
        forget(node.offer);
        return true;
    }

    public boolean offer(E element) {
        match(Objects.requireNonNull(element), new Offer(element));
        return true;
    }

    public void put(E element) {
        offer(element);
    }

    public boolean offer(E element, long time, TimeUnit unit) {
        return offer(element);
    }

    public boolean tryTransfer(E element) {
        return match(Objects.requireNonNull(element), null) != null;
    }

    public void transfer(E element) throws InterruptedException {
        meet(Objects.requireNonNull(element), null);
    }

    public boolean tryTransfer(E element, long time, TimeUnit unit) throws InterruptedException {
        return meet(Objects.requireNonNull(element), new Deadline(time, unit)) != null;
    }

    public E peek() {
        Node first = openAfter(head, true);
        return first == null ? null : (E) first.offer.item;
    }

    public boolean isEmpty() {
        return peek() == null;
    }

    private int count(boolean producers) {
        int count = 0;
        for (Node node = head; (node = openAfter(node, producers)) != null;) count++;
        return count;
    }

    public int size() {
        return count(true);
    }

    public int getWaitingConsumerCount() {
        return count(false);
    }

    public boolean hasWaitingConsumer() {
        return count(false) > 0;
    }

    public int remainingCapacity() {
        return Integer.MAX_VALUE;
    }

    public Iterator<E> iterator() {
        return new Lookahead<E, Node>() {
            void advance(Node from) {
                Node node = openAfter(from == null ? head : from, true);
                found(node, node == null ? null : node.offer.item);
            }
            void remove(Node node) {
                withdraw(node);
            }
        }.started();
    }

    public boolean remove(Object element) {
        for (Node node = head; element != null && (node = openAfter(node, true)) != null;) {
            if (element.equals(node.offer.item) && withdraw(node)) return true;
        }
        return false;
    }
}
