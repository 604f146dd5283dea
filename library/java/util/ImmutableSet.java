package java.util;

/** {@link Set#of}, in order of insertion. */
final class ImmutableSet<E> extends ReadOnlySet<E> {
    private ImmutableSet(Set<E> set) {
        super(set);
    }

    static <E> Set<E> of(Object... elements) {
        Set<E> set = new LinkedHashSet<>();
        for (Object each : elements) {
            if (!set.add((E) Objects.requireNonNull(each)))
                throw new IllegalArgumentException("duplicate element: " + each);
        }
        return new ImmutableSet<E>(set);
    }

    public boolean contains(Object element) {
        return super.contains(Objects.requireNonNull(element));
    }
}
