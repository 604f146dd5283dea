package java.util.concurrent;

import java.util.Iterator;
import java.util.Objects;

/** A blocking queue with two ends. A call that finds it empty or full, or asks for its size, takes no lock. */
abstract class FifoQueue<E> extends LockedQueue<E> {
    private final Chain<E> chain = (Chain<E>) items;

    FifoQueue(int capacity, boolean fair) {
        super(new Chain<E>(), capacity, fair);
    }

    final void link(E element, boolean atFront) {
        chain.link(element, atFront);
    }

    final E unlink(boolean fromBack) {
        return chain.unlink(chain.end(fromBack));
    }

    final boolean tryInsert(E element, boolean atFront) {
        Objects.requireNonNull(element);
        return chain.size() < capacity && super.tryInsert(element, atFront);
    }

    final E tryExtract(boolean fromBack) {
        return chain.size() == 0 ? null : super.tryExtract(fromBack);
    }

    final E look(boolean atBack) {
        return chain.size() == 0 ? null : locked(() -> chain.size() == 0 ? null : (E) chain.end(atBack).item);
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
        return chain.size();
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
