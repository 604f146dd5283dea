package java.util.concurrent;

import java.util.Iterator;
import java.util.Objects;

/** A blocking queue with two ends. A call that finds it empty or full, or asks for its size, takes no lock. */
abstract class FifoQueue<E> extends LockedQueue<E> {
    private final Chain<E> chain = (Chain<E>) items;
    /** The chain's, as the latest call left it. So {@code clear} and {@code drainTo} are seen as one step. */
    private volatile int size;

    FifoQueue(int capacity, boolean fair) {
        super(new Chain<E>(), capacity, fair);
    }

    final void link(E element, boolean atFront) {
        chain.link(element, atFront);
        size = chain.size();
    }

    final E unlink(boolean fromBack) {
        E element = chain.unlink(chain.end(fromBack));
        size = chain.size();
        return element;
    }

    final void madeRoom() {
        size = chain.size();
        super.madeRoom();
    }

    final boolean tryInsert(E element, boolean atFront) {
        Objects.requireNonNull(element);
        return size < capacity && super.tryInsert(element, atFront);
    }

    final E tryExtract(boolean fromBack) {
        return size == 0 ? null : super.tryExtract(fromBack);
    }

    final E look(boolean atBack) {
        return size == 0 ? null : locked(() -> chain.size() == 0 ? null : (E) chain.end(atBack).item);
    }

    final boolean removeOccurrence(Object element, boolean fromBack) {
        return element != null && locked(() -> {
            for (Chain.Node node = null; (node = chain.next(node, fromBack)) != null;) {
                if (element.equals(node.item)) return chain.unlink(node) != null;
            }
            return false;
        });
    }

    final Iterator<E> walk(boolean backwards) {
        return new Lookahead<E, Chain.Node>() {
            void advance(Chain.Node from) {
                locked(() -> {
                    Chain.Node node = chain.next(from, backwards);
                    found(node, node == null ? null : node.item);
                    return node;
                });
            }
            void remove(Chain.Node node) {
                locked(() -> chain.unlink(node));
            }
        }.started();
    }

    public int size() {
        return size;
    }

    public E peek() {
        return look(false);
    }

    public boolean remove(Object element) {
        return removeOccurrence(element, false);
    }

    public Iterator<E> iterator() {
        return walk(false);
    }
}
