package jfence.internal;

import java.util.Comparator;

/** Comparators, where null stands for the natural order. */
public final class Orders {
    private static final class Natural implements Comparator<Object> {
        static final Natural INSTANCE = new Natural();

        public int compare(Object first, Object second) {
            return ((Comparable<Object>) first).compareTo(second);
        }
    }

    private static final class Reversed<T> implements Comparator<T> {
        static final Reversed<Object> NATURAL = new Reversed<>(Natural.INSTANCE);
        final Comparator<T> forward;

        Reversed(Comparator<T> forward) {
            this.forward = forward;
        }

        public int compare(T first, T second) {
            return forward.compare(second, first);
        }
    }

    private Orders() {}

    public static <T> int compare(Comparator<? super T> order, T first, T second) {
        return order == null ? ((Comparable<Object>) first).compareTo(second) : order.compare(first, second);
    }

    public static <T> Comparator<T> orNatural(Comparator<? super T> order) {
        return (Comparator<T>) (order == null ? Natural.INSTANCE : order);
    }

    public static <T> Comparator<T> reverse(Comparator<T> order) {
        if (order == null || order instanceof Natural) return (Comparator<T>) Reversed.NATURAL;
        return order instanceof Reversed ? ((Reversed<T>) order).forward : new Reversed<T>(order);
    }
}
