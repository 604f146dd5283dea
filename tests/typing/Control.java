import java.lang.invoke.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.*;

/** Jumps, switches and resources, inside expressions and lambdas too; and calls that need inference or an adapter. */
public class Control {
    record Door(String name, boolean jams) implements AutoCloseable {
        public void close() { System.out.print("close " + name + " "); if (jams) throw new IllegalStateException(name); }
    }
    interface Source<T> { T get(); }
    interface Text extends Source<String>, Supplier<String> { String get(); }
    interface Mapper { <T> List<T> wrap(T value); }
    static volatile long ticks;
    int[] cells = { 1, 2 };

    static int escape(int limit) {
        int total = 0;
        outer: for (int i = 0; ; i++) {
            try {
                inner: do {
                    synchronized (Control.class) {
                        switch (i % 3) { case 0: continue outer; case 1: break inner; default: if (i > limit) break outer; }
                    }
                    total += 100;
                } while (false);
            } finally { total++; }
        }
        return total;
    }
    static long sum(long first, int... rest) { for (int x : rest) first += x; return first; }
    static <T> T call(Callable<T> c) { try { return c.call(); } catch (Exception e) { return null; } }
    static <T extends Object & Comparable<T>> int compare(T a, T b) { ToIntFunction<T> f = a::compareTo; ToIntBiFunction<T, T> g = T::compareTo; return f.applyAsInt(b) + g.applyAsInt(a, b); }

    public static void main(String[] args) throws Exception {
        System.out.println(escape(5) + Math.max(2, switch (args.length) {
            case 0 -> { try { yield Integer.parseInt("x"); } catch (NumberFormatException e) { yield 40; } finally { System.out.print("finally "); } }
            default -> 0;
        }));
        Door front = new Door("front", true);
        try (front; var back = new Door("back", true); Door none = null) { throw new Error("body"); }
        catch (IllegalArgumentException | Error e) { System.out.println(e.getMessage() + e.getSuppressed().length); }
        Function<String, Object> classify = s -> {
            for (char c : s.toCharArray()) {
                switch (s) { case "Aa", "BB" -> { if (c == 'B') return 1; } case "" -> throw new Error(); default -> { try { return c; } finally { System.out.print("."); } } }
            }
            return switch (s.length()) { case 2: yield s.isEmpty() ? null : List.of(s); default: yield (Supplier<String>) () -> s; };
        };
        System.out.println("" + classify.apply("Aa") + classify.apply("BB") + classify.apply("z"));
        Text text = "abc"::toUpperCase; Mapper mapper = Collections::singletonList; LongBinaryOperator unused = Long::sum;
        BiFunction<Integer, Integer, Long> add = Control::sum; Function<Integer, String[]> array = String[]::new;
        Function<String, List<String>> listed = Arrays::asList; Consumer<Integer> dropped = new StringBuilder()::append; dropped.accept(1);
        System.out.println(((Source<String>) text).get() + mapper.wrap(1) + add.apply(1, 2) + array.apply(3).length + listed.apply("l") + compare("a", "c"));
        var mixed = call(() -> { if (args.length > 0) return 1; return 2.5; });
        System.out.println(mixed.intValue() + " " + call(() -> call(() -> new TreeMap<>(Map.of("k", List.of(1, 2L))))).firstEntry().getValue().get(1).longValue());
        VarHandle handle = MethodHandles.lookup().findStaticVarHandle(Control.class, "ticks", long.class);
        VarHandle cell = MethodHandles.arrayElementVarHandle(int[].class);
        Control control = new Control();
        handle.setRelease(5); handle.getAndAdd(2L);
        Runnable bump = () -> cell.getAndAdd(control.cells, 1, 3); bump.run();
        System.out.println((long) handle.getAcquire() + " " + cell.get(control.cells, 1) + (int) (cell.getVolatile(control.cells, 0)) + handle.compareAndSet(7L, 8L));
    }
}
