package java.util;

import java.io.Serializable;
import jfence.internal.ArrayCopy;

/** {@link Arrays#asList}: a view of an array. */
final class FixedList<E> extends AbstractList<E> implements RandomAccess, Serializable {
    private final E[] elements;

    FixedList(E[] elements) {
        this.elements = Objects.requireNonNull(elements);
    }

    public int size() {
        return elements.length;
    }

    public E get(int index) {
        return elements[index];
    }

    public E set(int index, E element) {
        E old = elements[index];
        elements[index] = element;
        return old;
    }

    public Object[] toArray() {
        return ArrayCopy.resized(elements, elements.length, elements.length);
    }

    public void sort(Comparator<? super E> order) {
        MergeSort.sort(elements, 0, elements.length, order);
    }

    public Iterator<E> iterator() {
        return new Iterator<E>() {
            private int next;
            public boolean hasNext() {
                return next < elements.length;
            }
            public E next() {
                if (next == elements.length) throw new NoSuchElementException();
                return elements[next++];
            }
        };
    }
}
