package java.util;

import java.util.function.Predicate;

/** A view, from the end, of part of a sorted set that cannot walk backwards. It copies the set to do so. */
final class ReversedSortedSet<E> extends AbstractSet<E> implements SortedSet<E> {
    private final Set<E> set;
    /** That of the set itself. */
    private final Comparator<? super E> order;
    final Predicate<E> isInRange;

    ReversedSortedSet(Set<E> set, Comparator<? super E> order, Predicate<E> isInRange) {
        this.set = set;
        this.order = order;
        this.isInRange = isInRange;
    }

    private List<E> copy() {
        List<E> copy = new ArrayList<E>(set);
        copy.removeIf(isInRange.negate());
        return copy.reversed();
    }

    public int size() {
        return copy().size();
    }

    public boolean contains(Object element) {
        return isInRange.test((E) element) && set.contains(element);
    }

    public boolean add(E element) {
        if (!isInRange.test(element)) throw new IllegalArgumentException();
        return set.add(element);
    }

    public Iterator<E> iterator() {
        Iterator<E> walk = copy().iterator();
        return new Iterator<E>() {
            private E returned;

            public boolean hasNext() {
                return walk.hasNext();
            }

            public E next() {
                return returned = walk.next();
            }

            public void remove() {
                walk.remove();
                set.remove(returned);
            }
        };
    }

    public Comparator<? super E> comparator() {
        return Collections.reverseOrder(order);
    }

    public E first() {
        return copy().getFirst();
    }

    public E last() {
        return copy().getLast();
    }

    public ReversedSortedSet<E> headSet(E to) {
        return new ReversedSortedSet<E>(set, order, isInRange.and(each -> comparator().compare(each, to) < 0));
    }

    public ReversedSortedSet<E> tailSet(E from) {
        return new ReversedSortedSet<E>(set, order, isInRange.and(each -> comparator().compare(each, from) >= 0));
    }

    public SortedSet<E> subSet(E from, E to) {
        return tailSet(from).headSet(to);
    }
}
