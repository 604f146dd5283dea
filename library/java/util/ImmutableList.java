package java.util;

import jfence.internal.ReadOnlyCursor;

/** {@link List#of}. The final field publishes the elements. */
final class ImmutableList<E> extends ReadOnlyList<E> implements RandomAccess {
    private final Object[] elements;

    /** Takes the array over. */
    ImmutableList(Object... elements) {
        super(new FixedList<E>((E[]) elements));
        for (Object each : elements) Objects.requireNonNull(each);
        this.elements = elements;
    }

    public int size() {
        return elements.length;
    }

    public E get(int index) {
        if ((index < 0 || index >= elements.length) && (elements.length == 1 || elements.length == 2))
            throw new IndexOutOfBoundsException("Index: " + index + " Size: " + elements.length);
        return (E) elements[index];
    }

    public Iterator<E> iterator() {
        return new ReadOnlyCursor<E>(elements, 0);
    }

    public boolean contains(Object element) {
        return super.contains(Objects.requireNonNull(element));
    }

    public int indexOf(Object element) {
        return super.indexOf(Objects.requireNonNull(element));
    }
}
