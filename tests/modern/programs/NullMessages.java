import java.util.*;
import java.util.function.*;

/** The messages of NullPointerException, for each kind of instruction and each source of the null. */
public class NullMessages {
    static class Node {
        Node next;
        int[] ints;
        long wide;
        Node[][] grid = new Node[2][2];
        Integer boxed;

        void unbox() { int n = boxed; }
        void call(long a, Object o, StringBuilder b, String[][] s, List<String> l, int[] i, Node n) { }
        void parameter(double skipped, Node node) { node.next = this; }
    }

    static Node none;
    static Node some = new Node();
    static int one = 1;

    static Node find(int key, String name) { return null; }
    static int index() { return 1; }

    static void attempt(Runnable mistake) {
        try {
            mistake.run();
            System.out.println("nothing thrown");
        } catch (NullPointerException e) {
            System.out.println(e.getMessage());
        }
    }

    static void first(Node node) { node.wide = 3; }
    static void reassigned(Node node) { node = node.next; node.wide++; }
    static void walk(Node node) { for (int i = 0; i < 3; i++) node = node.next; }
    static int hot(Node node) { return node.next.ints.length; }

    public static void main(String[] args) {
        attempt(() -> none.next = some);
        attempt(() -> System.out.println(none.wide));
        attempt(() -> some.ints[0] = 1);
        attempt(() -> some.ints[0]++);
        attempt(() -> System.out.println(some.ints.length));
        attempt(() -> { byte[] a = null; a[0] = 1; });
        attempt(() -> { boolean[] a = null; System.out.println(a[0]); });
        attempt(() -> { long skipped = 0; double[] a = null; a[0] = skipped; });
        attempt(() -> { String[] a = null; for (String s : a) { } });
        attempt(() -> { List<String> a = null; for (String s : a) { } });
        attempt(() -> { RuntimeException e = null; throw e; });
        attempt(() -> { synchronized (none) { } });
        attempt(() -> none.call(1, null, null, null, null, null, null));
        attempt(() -> { StringBuilder b = null; b.append("x"); });
        attempt(() -> { Object o = null; o.hashCode(); });
        attempt(() -> { int[] a = null; a.clone(); });
        attempt(() -> ((String) null).length());
        attempt(() -> ((Node) (Object) none).unbox());
        attempt(() -> find(1, "a").unbox());
        attempt(() -> some.grid[one][0].unbox());
        attempt(() -> some.grid[index()][one - 1].unbox());
        attempt(() -> { int i = 1; int[] at = {0}; some.grid[i][at[0]].unbox(); });
        attempt(() -> (one > 0 ? none : some).unbox());
        attempt(() -> new Node().next.unbox());
        attempt(() -> (new Node[300])[299].unbox());
        attempt(() -> { Node n = new Node(); n.next = n; System.out.println(n.next.next.next.next.next.next.ints[0]); });
        attempt(() -> { Node n; (n = some.next).unbox(); });
        attempt(some::unbox);
        attempt(() -> some.parameter(1, null));
        attempt(() -> first(null));
        attempt(() -> reassigned(some));
        attempt(() -> walk(some));
        attempt(() -> { String s = null; switch (s) { case "a": } });
        attempt(() -> { Thread.State s = null; switch (s) { case NEW: } });
        attempt(() -> { Object o = null; switch (o) { case String s -> { } default -> { } } });
        attempt(() -> { int n = new HashMap<String, Integer>().get("absent"); });
        attempt(() -> { throw new NullPointerException(); });
        attempt(() -> { throw new NullPointerException("mine"); });
        attempt(() -> Objects.requireNonNull(null));
        attempt(() -> { ToIntFunction<String> f = String::length; f.applyAsInt(null); });
        attempt(() -> { try { first(null); } catch (NullPointerException e) { e.fillInStackTrace(); throw e; } });
        attempt(() -> {
            Node full = new Node();
            full.next = full;
            full.ints = new int[1];
            long sum = 0;
            for (int i = 0; i < 300_000; i++) sum += hot(i < 299_999 ? full : some);
        });
    }
}
