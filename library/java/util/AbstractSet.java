package java.util;

/** Adds a set's equality to {@link AbstractCollection}. */
public abstract class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {
    protected AbstractSet() {}

    public boolean equals(Object other) {
        if (other == this) return true;
        try {
            return other instanceof Set<?> set && set.size() == size() && containsAll(set);
        } catch (ClassCastException | NullPointerException e) {
            return false;
        }
    }

    public int hashCode() {
        int hash = 0;
        for (E each : this) hash += Objects.hashCode(each);
        return hash;
    }

    public boolean removeAll(Collection<?> others) {
        if (others.size() >= size()) return super.removeAll(others);
        boolean any = false;
        for (Object each : others) any |= remove(each);
        return any;
    }
}
