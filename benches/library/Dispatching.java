/** Interface calls on six classes: a tree that is evaluated. */
public class Dispatching {
    interface Node { long value(long x); }
    record Constant(long number) implements Node { public long value(long x) { return number; } }
    record Variable() implements Node { public long value(long x) { return x; } }
    record Sum(Node left, Node right) implements Node { public long value(long x) { return left.value(x) + right.value(x); } }
    record Product(Node left, Node right) implements Node { public long value(long x) { return left.value(x) * right.value(x); } }
    record Mix(Node left, Node right) implements Node { public long value(long x) { return left.value(x) ^ right.value(x); } }
    record Negation(Node inner) implements Node { public long value(long x) { return -inner.value(x); } }

    static Node grow(int depth, int seed) {
        int next = seed * 1103515245 + 12345, choice = next >>> 16;
        if (depth == 0) return choice % 2 == 0 ? new Constant(choice) : new Variable();
        return switch (choice % 4) {
            case 0 -> new Sum(grow(depth - 1, next), grow(depth - 1, next + 1));
            case 1 -> new Product(grow(depth - 1, next), grow(depth - 1, next + 1));
            case 2 -> new Mix(grow(depth - 1, next), grow(depth - 1, next + 1));
            default -> new Negation(grow(depth - 1, next));
        };
    }

    static long run() {
        Node tree = grow(9, 1);
        long sum = 0;
        for (int x = 0; x < 20_000; x++) sum += tree.value(x);
        return sum;
    }

    public static void main(String[] args) throws Exception {
        long best = Long.MAX_VALUE, result = 0;
        for (int round = 0; round < 12; round++) {
            long start = System.nanoTime();
            result = run();
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(result);
        System.err.println("best_ns " + best);
    }
}
