import java.util.*;
import java.util.function.*;

/** `<>` on inner classes whose type parameters are bounded by those of the classes around them. */
public class InnerDiamonds<T> {
    class In<U extends T> {
        In() { }
        In(U value, T other) { }
        <V extends U> In(V value, int marker, List<? super V> sink) { }

        class Deep<W extends List<? extends U>> { Deep(W list) { } }
    }

    class Ordered<U extends Comparable<? super T>> { Ordered(U value) { } }

    <V> V pick(T first, V second, InnerDiamonds<V> other) {
        String text = other.pick(second, "", new InnerDiamonds<String>());
        return second;
    }

    static class Numbers extends InnerDiamonds<Number> {
        In<Integer> implicit() { return new In<>(1, 2.0); }
        Supplier<In<Short>> reference() { return In::new; }
        In<Long> anonymous() { return new In<>(1L, 2) { }; }
    }

    static <A extends Number> A first(InnerDiamonds<Number>.In<A> in, A a) { return a; }

    public static void main(String[] args) {
        uses(new Numbers(), new InnerDiamonds<>(), new Numbers());
    }

    static void uses(InnerDiamonds<Number> outer, InnerDiamonds<String> texts, InnerDiamonds<? extends Number> some) {
        InnerDiamonds<Number>.In<Integer> in = outer.new In<>();
        InnerDiamonds<Number>.In<Number> any = outer.new In<>(1, 2.0);
        var inferred = outer.new In<>(1, 0, new ArrayList<Object>());
        InnerDiamonds<Number>.In<Integer>.Deep<List<Integer>> deep = in.new Deep<>(List.of(1));
        Supplier<InnerDiamonds<Number>.In<Double>> later = () -> outer.new In<>();
        InnerDiamonds<Number>.In<Integer> body = outer.new In<>(1, 2) { };
        int one = first(outer.new In<>(), 1);
        Object ordered = texts.new Ordered<>("a"), captured = some.new In<>();
    }
}
