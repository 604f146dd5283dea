package java.util;

import java.io.Serializable;

/** A set with a flag for each constant of an enum. */
public abstract class EnumSet<E extends Enum<E>> extends AbstractSet<E> implements Cloneable, Serializable {
    final Class<E> type;
    final E[] constants;

    EnumSet(Class<E> type) {
        this.type = type;
        constants = type.getEnumConstants();
        if (constants == null) throw new ClassCastException(type + " not an enum");
    }

    public static <E extends Enum<E>> EnumSet<E> noneOf(Class<E> type) {
        return new Flagged<E>(type);
    }

    public static <E extends Enum<E>> EnumSet<E> allOf(Class<E> type) {
        EnumSet<E> set = noneOf(type);
        for (E each : set.constants) set.add(each);
        return set;
    }

    public static <E extends Enum<E>> EnumSet<E> copyOf(EnumSet<E> other) {
        return other.clone();
    }

    public static <E extends Enum<E>> EnumSet<E> copyOf(Collection<E> others) {
        if (others instanceof EnumSet<E> other) return other.clone();
        if (others.isEmpty()) throw new IllegalArgumentException("Collection is empty");
        EnumSet<E> set = of(others.iterator().next());
        set.addAll(others);
        return set;
    }

    public static <E extends Enum<E>> EnumSet<E> complementOf(EnumSet<E> other) {
        EnumSet<E> set = allOf(other.type);
        for (E each : other) set.remove(each);
        return set;
    }

    public static <E extends Enum<E>> EnumSet<E> range(E from, E to) {
        if (from.compareTo(to) > 0) throw new IllegalArgumentException(from + " > " + to);
        EnumSet<E> set = of(from);
        for (int i = from.ordinal(); i <= to.ordinal(); i++) set.add(set.constants[i]);
        return set;
    }

    public static <E extends Enum<E>> EnumSet<E> of(E a) {
        return noneOf(a.getDeclaringClass()).with(a);
    }

    public static <E extends Enum<E>> EnumSet<E> of(E a, E b) {
        return of(a).with(b);
    }

    public static <E extends Enum<E>> EnumSet<E> of(E a, E b, E c) {
        return of(a).with(b).with(c);
    }

    public static <E extends Enum<E>> EnumSet<E> of(E a, E b, E c, E d) {
        return of(a).with(b).with(c).with(d);
    }

    public static <E extends Enum<E>> EnumSet<E> of(E a, E b, E c, E d, E e) {
        return of(a).with(b).with(c).with(d).with(e);
    }

    @SafeVarargs
    public static <E extends Enum<E>> EnumSet<E> of(E first, E... rest) {
        EnumSet<E> set = of(first);
        for (E each : rest) set.add(each);
        return set;
    }

    private EnumSet<E> with(E element) {
        add(element);
        return this;
    }

    public EnumSet<E> clone() {
        EnumSet<E> copy = noneOf(type);
        copy.addAll(this);
        return copy;
    }

    private static final class Flagged<E extends Enum<E>> extends EnumSet<E> {
        private final boolean[] present = new boolean[constants.length];
        private int size;

        Flagged(Class<E> type) {
            super(type);
        }

        public int size() {
            return size;
        }

        public boolean contains(Object element) {
            return element instanceof Enum<?> constant && constant.ordinal() < present.length
                    && present[constant.ordinal()] && constants[constant.ordinal()] == element;
        }

        public boolean add(E element) {
            if (contains(element)) return false;
            if (element.getDeclaringClass() != type) throw new ClassCastException(element.getClass() + " != " + type);
            present[element.ordinal()] = true;
            size++;
            return true;
        }

        public boolean remove(Object element) {
            if (!contains(element)) return false;
            present[((Enum<?>) element).ordinal()] = false;
            size--;
            return true;
        }

        public Iterator<E> iterator() {
            return new Iterator<E>() {
                private int next;
                private E returned;
                public boolean hasNext() {
                    while (next < present.length && !present[next]) next++;
                    return next < present.length;
                }
                public E next() {
                    if (!hasNext()) throw new NoSuchElementException();
                    return returned = constants[next++];
                }
                public void remove() {
                    if (!Flagged.this.remove(returned)) throw new IllegalStateException();
                }
            };
        }
    }
}
