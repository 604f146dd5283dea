package java.util;

import java.util.function.UnaryOperator;
import jfence.internal.ArrayCopy;

/** A collection whose elements have positions. */
public interface List<E> extends SequencedCollection<E> {
    E get(int index);
    E set(int index, E element);
    void add(int index, E element);
    E remove(int index);
    boolean addAll(int index, Collection<? extends E> others);
    int indexOf(Object element);
    int lastIndexOf(Object element);
    ListIterator<E> listIterator();
    ListIterator<E> listIterator(int index);
    List<E> subList(int from, int to);

    default void addFirst(E element) {
        add(0, element);
    }

    default void addLast(E element) {
        add(element);
    }

    default E getFirst() {
        return get(Math.min(0, lastIndex()));
    }

    default E getLast() {
        return get(lastIndex());
    }

    default E removeFirst() {
        return remove(Math.min(0, lastIndex()));
    }

    default E removeLast() {
        return remove(lastIndex());
    }

    private int lastIndex() {
        int size = size();
        if (size == 0) throw new NoSuchElementException();
        return size - 1;
    }

    default List<E> reversed() {
        return new ReversedList<E>(this);
    }

    default void replaceAll(UnaryOperator<E> operator) {
        Objects.requireNonNull(operator);
        for (ListIterator<E> walk = listIterator(); walk.hasNext();) walk.set(operator.apply(walk.next()));
    }

    default void sort(Comparator<? super E> order) {
        Object[] all = toArray();
        MergeSort.sort((E[]) all, 0, all.length, order);
        Collections.overwrite(this, all);
    }

    static <E> List<E> copyOf(Collection<? extends E> elements) {
        return elements instanceof ImmutableList ? (List<E>) elements : (List<E>) of(elements.toArray());
    }

    @SafeVarargs
    static <E> List<E> of(E... elements) {
        return new ImmutableList<E>(ArrayCopy.resized(elements, elements.length, elements.length));
    }

    static <E> List<E> of() {
        return new ImmutableList<E>();
    }

    static <E> List<E> of(E e1) {
        return new ImmutableList<E>(e1);
    }

    static <E> List<E> of(E e1, E e2) {
        return new ImmutableList<E>(e1, e2);
    }

    static <E> List<E> of(E e1, E e2, E e3) {
        return new ImmutableList<E>(e1, e2, e3);
    }

    static <E> List<E> of(E e1, E e2, E e3, E e4) {
        return new ImmutableList<E>(e1, e2, e3, e4);
    }

    static <E> List<E> of(E e1, E e2, E e3, E e4, E e5) {
        return new ImmutableList<E>(e1, e2, e3, e4, e5);
    }

    static <E> List<E> of(E e1, E e2, E e3, E e4, E e5, E e6) {
        return new ImmutableList<E>(e1, e2, e3, e4, e5, e6);
    }

    static <E> List<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7) {
        return new ImmutableList<E>(e1, e2, e3, e4, e5, e6, e7);
    }

    static <E> List<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7, E e8) {
        return new ImmutableList<E>(e1, e2, e3, e4, e5, e6, e7, e8);
    }

    static <E> List<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7, E e8, E e9) {
        return new ImmutableList<E>(e1, e2, e3, e4, e5, e6, e7, e8, e9);
    }

    static <E> List<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7, E e8, E e9, E e10) {
        return new ImmutableList<E>(e1, e2, e3, e4, e5, e6, e7, e8, e9, e10);
    }
}
