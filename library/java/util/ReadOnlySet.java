package java.util;

import java.io.Serializable;

/** A view of a set that refuses every change. */
class ReadOnlySet<E> extends ReadOnlyCollection<E> implements Set<E>, Serializable {
    private final Set<E> set;

    ReadOnlySet(Set<E> set) {
        super(set);
        this.set = set;
    }

    public boolean equals(Object other) {
        return other == this || set.equals(other);
    }

    public int hashCode() {
        return set.hashCode();
    }
}
