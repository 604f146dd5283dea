import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntBinaryOperator;

/** What every generated program holds. The generator fills in the two marked places. */
public class Frame {
    static final class Cell {
        final int id;
        boolean z; byte b; char c; short s; int i; long l; float f; double d;
        volatile int vi;
        volatile long vl;
        Cell next = this;
        int[] items = shared;
        Cell(int id) { this.id = id; i = id * 3; vi = id ^ 5; }
        synchronized int bump(int by) { return i += by + peek(); }
        synchronized int peek() { return i & 3; }
        static Cell of(int id) { return id % 5 == 0 ? first : new Cell(id); }
    }

    interface Shape {
        int apply(int x);
        default int twice(int x) { return apply(apply(x)); }
    }
    static class Plus implements Shape { int n = 3; public int apply(int x) { return x + n; } }
    static class Counting extends Plus { public int apply(int x) { return x + n++; } }
    static final class Dividing extends Plus { public int apply(int x) { return 1000 / (x & 63); } }
    static final class Writing implements Shape { public int apply(int x) { si += x; first.i ^= x; shared[1]++; return vi; } }

    static final class Late { static final int VALUE = ++si | 64; static final int[] TABLE = {VALUE, 2, 3, 4}; }
    static final class Stop extends RuntimeException { final int code; Stop(int code) { this.code = code; } }

    static boolean sz; static byte sb; static char sc; static short ss;
    static int si; static long sl; static float sf; static double sd;
    static volatile int vi;
    static volatile long vl;
    static final int[] shared = new int[40];
    static final long[] longs = new long[32];
    static final double[] doubles = new double[32];
    static final byte[] bytes = new byte[32];
    static final char[] chars = new char[32];
    static final boolean[] flags = new boolean[32];
    static final int[][] grid = new int[8][32];
    static final Cell first = new Cell(1);
    static Cell last = new Cell(2);
    static final Cell[] cells = {first, last, new Cell(3), new Cell(4)};
    static final Shape[] shapes = {new Plus(), new Counting(), new Writing(), x -> x * 7, new Dividing()};
    static final Object[] things = {1, 2L, "three", first, shapes[0], shapes[1], shared, null};
    static final AtomicInteger counter = new AtomicInteger();

    static int fold(IntBinaryOperator operator, int x, int y) { return operator.applyAsInt(x, y); }

    static long bits(double value) { return Double.doubleToLongBits(value); }

    static int code(RuntimeException e) { return e instanceof Stop stop ? stop.code : e.getClass().getName().length(); }

    static long digest(Cell c) {
        return (c.z ? 1 : 0) + c.id + c.b * 3 + c.c * 5 + c.s * 7 + c.i * 11L + c.l * 13 + bits(c.f) + bits(c.d) + c.vi + c.vl;
    }

    static long state() {
        long h = (sz ? 1 : 0) + sb + sc * 3 + ss * 5 + si * 7L + sl + bits(sf) + bits(sd) + vi + vl + counter.get();
        for (int i = 0; i < 32; i++) {
            h = h * 31 + shared[i] + longs[i] + bits(doubles[i]) + bytes[i] + chars[i] + (flags[i] ? 1 : 0) + grid[i & 7][i];
        }
        for (Cell c : cells) h = h * 31 + digest(c);
        return h + digest(last);
    }

    // METHODS

    /** The early rounds are regular, so that the later ones take the paths that a profile never saw. */
    static void drive(int method) {
        long h = 0;
        int[] usual = new int[32];
        for (int round = 0; round < 300; round++) {
            boolean odd = round >= 200;
            int a = odd && round % 7 == 0 ? Integer.MAX_VALUE - round % 3 + round % 2 * 3 : odd ? (int) (h >> 7) : round;
            int[] xs = !odd ? usual : round % 11 == 0 ? null : round % 3 == 0 ? shared : new int[round % 37];
            Cell c = odd && round % 13 == 0 ? null : cells[odd ? round & 3 : 2];
            try {
                h = h * 31 + call(method, a, odd ? h : round * 77L, round / 8.0, xs, c, shapes[odd ? round % 5 : method % 2]);
            } catch (RuntimeException e) {
                h = h * 37 + code(e);
            }
            if (round % 100 == 99) System.out.println(method + " " + round + " " + h + " " + state());
        }
    }

    static long call(int method, int a, long b, double d, int[] xs, Cell c, Shape s) {
        switch (method) {
            // CALLS
            default: return 0;
        }
    }
}
