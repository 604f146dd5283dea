import java.util.*;
import java.util.function.*;

/** Patterns in switches and tests: order, guards, null, enum constants, and what MatchException covers. */
public class Patterns {
    sealed interface Shape permits Circle, Box, Dot { }
    record Circle(double radius) implements Shape { }
    record Box(long width, int height) implements Shape { }
    enum Dot implements Shape { SMALL, LARGE { } }
    record Pair<A, B>(A first, B second) { }
    record Loud(int value) {
        public int value() { if (value < 0) throw new IllegalStateException("negative"); return value; }
    }
    enum Lazy { ONLY; static { System.out.println("Lazy is initialised"); } }

    static String describe(Object thing) {
        return switch (thing) {
            case null -> "null";
            case Lazy.ONLY -> "only";
            case Circle(double r) when r > 1 -> "large circle";
            case Box(long w, var h) when w == h -> "square " + w;
            case Circle _, Box _ -> "shape";
            case Dot.LARGE -> "large dot";
            case Pair(String a, Pair(Integer b, _)) -> a + b;
            case Pair(Shape s, var rest) when rest instanceof String text && !text.isEmpty() -> text + s;
            case Pair<?, ?>(Object a, Object b) -> "pair of " + a + " and " + b;
            case int[] all when all.length > 0 -> "ints from " + all[0];
            case CharSequence text -> "text of " + text.length();
            default -> "something";
        };
    }

    static int rank(Pair<Shape, Shape> pair) {
        return switch (pair) {
            case Pair(Circle _, Circle _) -> 0;
            case Pair(Circle _, Box _), Pair(Box _, Box _) -> 1;
            case Pair(Shape _, Dot _) -> 2;
            case Pair(Box _, Circle _) -> 3;
            case Pair(Dot _, Shape _) -> 4;
        };
    }

    static String constants(String text, Integer number, Character letter, Dot dot) {
        StringBuilder out = new StringBuilder();
        switch (text) { case "a", "b" -> out.append("ab"); case null, default -> out.append("?"); }
        switch (text) { case null: out.append("n"); case "a": out.append("a"); break; case String s when s.length() > 1: out.append(s); default: out.append("d"); }
        switch (number) { case null -> out.append("N"); case 1, 200 -> out.append("I"); default -> out.append("D"); }
        switch (number) { case null -> { } case 200 -> out.append("C"); case Integer n when n < 0 -> out.append("-"); case Integer n -> out.append(n); }
        switch (letter) { case null -> { } case 'x' -> out.append("X"); case Character c -> out.append(c); }
        switch (dot) { case null -> out.append("0"); case Dot.SMALL -> out.append("s"); case LARGE -> out.append("l"); }
        switch (dot) { case null -> { } case Dot d when text == null -> out.append(d); case SMALL -> out.append("S"); case LARGE -> out.append("L"); }
        return out.toString();
    }

    static boolean note(String text, boolean result) { System.out.print(text); return result; }

    static void attempt(Supplier<Object> work) {
        try {
            System.out.println(work.get());
        } catch (MatchException e) {
            System.out.println("MatchException " + e.getMessage() + " / " + e.getCause());
        } catch (RuntimeException e) {
            System.out.println(e.getClass().getName());
        }
    }

    public static void main(String[] args) {
        Object[] things = {null, new Circle(2), new Circle(1), new Box(3, 3), new Box(3, 4), Dot.LARGE, Dot.SMALL, new int[] {7}, new int[0],
                new Pair<>("a", new Pair<>(1, null)), new Pair<>("a", new Pair<>(null, 1)), new Pair<>(Dot.SMALL, "x"), new Pair<>(null, null), "four"};
        for (Object thing : things) System.out.println(describe(thing));
        System.out.println(describe(Lazy.ONLY));
        Shape[] shapes = {new Circle(1), new Box(1, 1), Dot.SMALL, null};
        for (Shape a : shapes) for (Shape b : shapes) attempt(() -> rank(new Pair<>(a, b)));
        attempt(() -> rank(null));
        System.out.println(constants(null, null, null, null) + " " + constants("a", 200, 'x', Dot.SMALL) + " " + constants("long", -1, 'y', Dot.LARGE) + " " + constants(null, 5, 'z', Dot.LARGE));

        Object bad = new Loud(-1);
        attempt(() -> 1 + (bad instanceof Loud(int v) ? v : 0));
        attempt(() -> new StringBuilder(switch (bad) { case Loud(_) -> "matched"; default -> "other"; }));
        attempt(() -> switch (bad) { case Loud l when l.value() > 0 -> 1; default -> 2; });
        attempt(() -> { try { return bad instanceof Loud(int v) && v > 0; } catch (IllegalStateException e) { return "wrong handler"; } finally { note("finally ", true); } });
        attempt(() -> switch ((Object) "s") { case String _ when note("a", false) -> 1; case Integer _ when note("b", true) -> 2; case String _, Long _ when note("c", true) -> 3; default -> 4; });

        List<Supplier<String>> later = new ArrayList<>();
        outer:
        for (Object thing : things) {
            switch (thing) {
                case null: continue;
                case Box(long w, int h) when ((BooleanSupplier) () -> w != h).getAsBoolean():
                    later.add(() -> w + "x" + h);
                    break;
                case Pair(var a, _):
                    later.add(new Supplier<>() { public String get() { return "first " + a; } });
                    break outer;
                default:
            }
        }
        later.forEach(one -> System.out.println(one.get()));
        Object list = new Pair<>(1, new Pair<>(2, new Pair<>(3, null)));
        int sum = 0;
        while (list instanceof Pair(Integer head, var tail)) { sum += head; list = tail; }
        if (!(things[3] instanceof Box(long w, int h))) throw new AssertionError();
        boolean assigned;
        if (switch (things[1]) { case Circle _ -> assigned = true; default -> throw new AssertionError(); }) System.out.println(sum + w * h + " " + assigned);
        String text = null;
        System.out.println(text instanceof String _);
    }
}
