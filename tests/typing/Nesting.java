import java.util.*;
import java.util.function.*;

/** Enclosing instances and captured variables, through every kind of class and lambda. */
public class Nesting {
    private String name;
    Nesting(String name) { this.name = name; }
    @Override public String toString() { return name; }

    class Inner {
        final String label;
        Inner(String label) { this.label = name + label; }
        Inner(int... parts) { this("#" + parts.length); }
        class Deeper extends Inner { Deeper() { super(name.length(), 2); } String all() { return label + Inner.this.label + Nesting.this; } }
    }
    static class Outside extends Nesting.Inner { Outside(Nesting outer) { outer.super("!"); } }
    static class Child extends Nesting {
        Child() { super("child"); }
        Child(int x) { this(new Object() { @Override public String toString() { return "anonymous" + x; } }, () -> x); }
        Child(Object o, IntSupplier s) { super(o.toString() + s.getAsInt()); }
        class Own extends Inner { Own() { super("own"); } String parent() { return Child.super.toString() + super.label; } }
        @Override public String toString() { Supplier<String> s = super::toString; return "<" + s.get() + super.name + ">"; }
    }
    static abstract class Early { final String seen; Early() { seen = look(); } abstract String look(); }
    static class Numbers extends ArrayList<Integer> {
        Numbers() { super(List.of(1, 2, 3)); }
        Object trimmed() { return new Object() { Object run() { removeRange(0, 1); BiConsumer<Integer, Integer> c = Numbers.this::removeRange; c.accept(0, 1); return Numbers.this; } }.run(); }
    }
    interface Greeter { default String greet() { Supplier<String> s = () -> secret() + this; return s.get(); } private String secret() { return "hi "; } }
    enum Op implements IntBinaryOperator {
        ADD("+") { public int applyAsInt(int a, int b) { return a + b; } },
        MAX(Math::max) { public int applyAsInt(int a, int b) { return function.applyAsInt(a, b); } };
        IntBinaryOperator function;
        Op(String sign) { this((a, b) -> sign.length()); }
        Op(IntBinaryOperator function) { this.function = function; }
    }

    final Supplier<Supplier<String>> field = () -> new Supplier<>() { public String get() { return name; } };

    String locals(int base, String suffix) {
        class Counter {
            int depth;
            Counter(int depth) { this.depth = depth; }
            Counter() { this(base); }
            String show() { return depth == 0 ? name + suffix : new Counter(depth - 1).show() + depth; }
            Supplier<Counter> again() { return Counter::new; }
        }
        class Sub extends Counter { Sub() { super(1); } class Member { String get() { return suffix + new Counter().depth; } } }
        record Pair<A, B>(A a, B... rest) { Pair { Objects.requireNonNull(a); } }
        IntFunction<Counter> make = Counter::new;
        Supplier<String> later = () -> new Sub() { String show() { return super.show() + base + new Sub().new Member().get(); } }.show();
        return make.apply(2).again().get().show() + later.get() + new Pair<>(1, "a", "b").rest()[1];
    }

    public static void main(String[] args) {
        Nesting a = new Nesting("a"), b = new Nesting("b");
        System.out.println(a.new Inner("1").new Deeper().all() + new Outside(b).label + a.field.get().get());
        System.out.println(b.new Inner(1, 2, 3) { String both() { return label + a; } }.both());
        System.out.println(new Child(4) + new Child().new Own().parent() + a.locals(2, "s") + new Numbers().trimmed());
        String captured = args.length + "early";
        System.out.println(new Early() { String look() { return captured; } }.seen);
        System.out.println(new Greeter() { public String greet() { return Greeter.super.greet(); } public String toString() { return "me"; } }.greet());
        for (Op op : Op.values()) System.out.println(op + " " + op.applyAsInt(2, 3) + op.getClass().getName());
        try { Nesting none = null; none.new Inner("x"); } catch (NullPointerException e) { System.out.println("no outer"); }
        try { Nesting none = null; Supplier<String> s = none::toString; } catch (NullPointerException e) { System.out.println("no receiver"); }
        Object o = captured;
        if (o instanceof String s && s.length() > 1) { Runnable r = () -> System.out.println(new Object() { String t = s; }.t); r.run(); }
    }
}
