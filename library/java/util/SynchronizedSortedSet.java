package java.util;

/** A view of a sorted set that holds a monitor during each call. */
final class SynchronizedSortedSet<E> extends SynchronizedSet<E> implements SortedSet<E> {
    private final SortedSet<E> set;

    SynchronizedSortedSet(SortedSet<E> set, Object lock) {
        super(set, lock);
        this.set = set;
    }

    public Comparator<? super E> comparator() {
        synchronized (lock) {
            return set.comparator();
        }
    }

    public E first() {
        synchronized (lock) {
            return set.first();
        }
    }

    public E last() {
        synchronized (lock) {
            return set.last();
        }
    }

    public SortedSet<E> subSet(E from, E to) {
        synchronized (lock) {
            return new SynchronizedSortedSet<E>(set.subSet(from, to), lock);
        }
    }

    public SortedSet<E> headSet(E to) {
        synchronized (lock) {
            return new SynchronizedSortedSet<E>(set.headSet(to), lock);
        }
    }

    public SortedSet<E> tailSet(E from) {
        synchronized (lock) {
            return new SynchronizedSortedSet<E>(set.tailSet(from), lock);
        }
    }
}
