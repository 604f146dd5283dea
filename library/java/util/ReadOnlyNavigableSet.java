package java.util;

/** A view of a navigable set that refuses every change. */
final class ReadOnlyNavigableSet<E> extends ReadOnlySortedSet<E> implements NavigableSet<E> {
    private final NavigableSet<E> set;

    ReadOnlyNavigableSet(NavigableSet<E> set) {
        super(set);
        this.set = set;
    }

    public E lower(E key) {
        return set.lower(key);
    }

    public E floor(E key) {
        return set.floor(key);
    }

    public E ceiling(E key) {
        return set.ceiling(key);
    }

    public E higher(E key) {
        return set.higher(key);
    }

    public E pollFirst() {
        throw new UnsupportedOperationException();
    }

    public E pollLast() {
        throw new UnsupportedOperationException();
    }

    public NavigableSet<E> descendingSet() {
        return new ReadOnlyNavigableSet<E>(set.descendingSet());
    }

    public NavigableSet<E> subSet(E from, boolean withFrom, E to, boolean withTo) {
        return new ReadOnlyNavigableSet<E>(set.subSet(from, withFrom, to, withTo));
    }

    public NavigableSet<E> headSet(E to, boolean inclusive) {
        return new ReadOnlyNavigableSet<E>(set.headSet(to, inclusive));
    }

    public NavigableSet<E> tailSet(E from, boolean inclusive) {
        return new ReadOnlyNavigableSet<E>(set.tailSet(from, inclusive));
    }

    public Iterator<E> descendingIterator() {
        return descendingSet().iterator();
    }
}
