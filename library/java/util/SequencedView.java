package java.util;

import java.util.function.Supplier;

/** The keys, values or entries of a sequenced map. */
class SequencedView<E> extends AbstractCollection<E> implements SequencedCollection<E> {
    final Collection<E> elements;
    private final Supplier<SequencedCollection<E>> reverse;

    SequencedView(Collection<E> elements, Supplier<SequencedCollection<E>> reverse) {
        this.elements = elements;
        this.reverse = reverse;
    }

    public int size() {
        return elements.size();
    }

    public boolean contains(Object element) {
        return elements.contains(element);
    }

    public boolean remove(Object element) {
        return elements.remove(element);
    }

    public Iterator<E> iterator() {
        return elements.iterator();
    }

    public SequencedCollection<E> reversed() {
        return reverse.get();
    }

    static final class OfSet<E> extends SequencedView<E> implements SequencedSet<E> {
        OfSet(Set<E> elements, Supplier<SequencedCollection<E>> reverse) {
            super(elements, reverse);
        }

        public SequencedSet<E> reversed() {
            return (SequencedSet<E>) super.reversed();
        }

        public boolean equals(Object other) {
            return other == this || elements.equals(other);
        }

        public int hashCode() {
            return elements.hashCode();
        }
    }
}
