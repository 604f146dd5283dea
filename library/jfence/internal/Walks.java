package jfence.internal;

import java.util.Iterator;
import java.util.ListIterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Function;

/** Helpers on iterators. */
public final class Walks {
    private Walks() {}

    public static boolean removeFirst(Iterator<?> walk, Object element) {
        while (walk.hasNext()) {
            if (Objects.equals(element, walk.next())) {
                walk.remove();
                return true;
            }
        }
        return false;
    }

    public static <A, B> Iterator<B> mapped(Iterator<A> walk, Function<A, B> function) {
        return new Iterator<B>() {
            public boolean hasNext() {
                return walk.hasNext();
            }
            public B next() {
                return function.apply(walk.next());
            }
            public void remove() {
                walk.remove();
            }
        };
    }

    public static <E> Iterator<E> backwards(ListIterator<E> walk) {
        return new Iterator<E>() {
            public boolean hasNext() {
                return walk.hasPrevious();
            }
            public E next() {
                return walk.previous();
            }
            public void remove() {
                walk.remove();
            }
        };
    }

    /** Turns the null of an empty collection into an exception. */
    public static <E> E present(E element) {
        if (element == null) throw new NoSuchElementException();
        return element;
    }

    public static IndexOutOfBoundsException badIndex(int index, int size) {
        return new IndexOutOfBoundsException("Index: " + index + ", Size: " + size);
    }
}
