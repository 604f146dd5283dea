package java.util;

/** A collection whose elements have an order, from a first to a last. */
public interface SequencedCollection<E> extends Collection<E> {
    SequencedCollection<E> reversed();

    default void addFirst(E element) {
        throw new UnsupportedOperationException();
    }

    default void addLast(E element) {
        throw new UnsupportedOperationException();
    }

    default E getFirst() {
        return iterator().next();
    }

    default E getLast() {
        return reversed().getFirst();
    }

    default E removeFirst() {
        Iterator<E> walk = iterator();
        E first = walk.next();
        walk.remove();
        return first;
    }

    default E removeLast() {
        return reversed().removeFirst();
    }
}
