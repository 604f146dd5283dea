package java.util;

import java.io.Serializable;

/** A view of a set that holds a monitor during each call. */
class SynchronizedSet<E> extends SynchronizedCollection<E> implements Set<E>, Serializable {
    private final Set<E> set;

    SynchronizedSet(Set<E> set, Object lock) {
        super(set, lock);
        this.set = set;
    }

    public boolean equals(Object other) {
        synchronized (lock) {
            return other == this || set.equals(other);
        }
    }

    public int hashCode() {
        synchronized (lock) {
            return set.hashCode();
        }
    }
}
