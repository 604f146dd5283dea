package java.util;

import jfence.internal.Vm;

/** {@link Set#of}, in order of insertion unless the checker chooses another. */
final class ImmutableSet<E> extends ReadOnlySet<E> {
    private ImmutableSet(Set<E> set) {
        super(set);
    }

    static <E> Set<E> of(Object... elements) {
        Set<E> set = new LinkedHashSet<>();
        long salt = Vm.salt();
        for (int i = 0; i < elements.length; i++) {
            Object each = elements[place(i, elements.length, salt)];
            if (!set.add((E) Objects.requireNonNull(each)))
                throw new IllegalArgumentException("duplicate element: " + each);
        }
        return new ImmutableSet<E>(set);
    }

    /** Which of the arguments comes at this index. The opposite salt gives the opposite order. */
    static int place(int index, int count, long salt) {
        if (salt == 0) return index;
        return (int) (((salt < 0 ? count - 1 - index : index) + (Math.abs(salt) >>> 1)) % count);
    }

    public boolean contains(Object element) {
        return super.contains(Objects.requireNonNull(element));
    }
}
