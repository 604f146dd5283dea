package java.util.concurrent;

import java.util.Iterator;
import java.util.NoSuchElementException;

/** A weakly consistent iterator over nodes. It holds the next element, so that {@code hasNext} keeps its word. */
abstract class Lookahead<E, N> implements Iterator<E> {
    private N node, returned;
    private Object item;

    /** Tells {@link #found} of the node after this one, or with null of the first. */
    abstract void advance(N from);

    abstract void remove(N node);

    /** The node is null at the end. */
    final void found(N node, Object item) {
        this.node = node;
        this.item = item;
    }

    final Iterator<E> started() {
        advance(null);
        return this;
    }

    public boolean hasNext() {
        return node != null;
    }

    public E next() {
        if (node == null) throw new NoSuchElementException();
        E result = (E) item;
        returned = node;
        advance(node);
        return result;
    }

    public void remove() {
        if (returned == null) throw new IllegalStateException();
        remove(returned);
        returned = null;
    }
}
