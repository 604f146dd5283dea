package java.util;

import java.util.function.IntFunction;
import java.util.function.Predicate;

/** A group of elements. */
public interface Collection<E> extends Iterable<E> {
    int size();
    boolean isEmpty();
    boolean contains(Object element);
    Iterator<E> iterator();
    Object[] toArray();
    <T> T[] toArray(T[] array);

    default<T> T[] toArray(IntFunction<T[]> maker) {
        return toArray(maker.apply(0));
    }

    boolean add(E element);
    boolean remove(Object element);
    boolean containsAll(Collection<?> others);
    boolean addAll(Collection<? extends E> others);
    boolean removeAll(Collection<?> others);
    boolean retainAll(Collection<?> others);

    default boolean removeIf(Predicate<? super E> filter) {
        Objects.requireNonNull(filter);
        boolean any = false;
        for (Iterator<E> walk = iterator(); walk.hasNext();) {
            if (filter.test(walk.next())) {
                walk.remove();
                any = true;
            }
        }
        return any;
    }

    void clear();
    boolean equals(Object other);
    int hashCode();
}
