import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntBinaryOperator;

/**
 * What every generated program holds. The generator fills in the marked places.
 *
 * It takes the first kernel to run and the end of their range, and prints a digest for each.
 * With a third argument it makes them hot first.
 */
public class Frame {
    static final class Cell {
        final int id;
        boolean z; byte b; char c; short s; int i; long l; float f; double d;
        volatile int vi;
        volatile long vl;
        Cell next = this;
        int[] items = ints;
        Cell(int id) { this.id = id; i = id * 3; vi = id ^ 5; }
        synchronized int bump(int by) { return i += by + peek(); }
        synchronized int peek() { return i & 3; }
        synchronized void mix(int x) { l = l * 31 + x; }
        static Cell of(int id) { return id % 5 == 0 ? first : new Cell(id); }
        void reset() {
            z = false; b = -3; c = 40_000; s = -300; i = id * 3; l = id; f = 0.5f; d = id; vi = id ^ 5; vl = 9;
            next = cells[id & 3];
            items = (id & 1) == 0 ? ints : ints2;
        }
    }
    static final class Pair {
        int left; byte right; volatile int mark;
        Pair(int left, int right) { this.left = left; this.right = (byte) right; }
    }

    interface Shape {
        int apply(int x);
        default int twice(int x) { return apply(apply(x)); }
    }
    static class Plus implements Shape { int n = 3; public int apply(int x) { return x + n; } }
    static class Counting extends Plus { public int apply(int x) { return x + n++; } }
    static final class Dividing extends Plus { public int apply(int x) { return 1000 / (x & 63); } }
    static final class Writing implements Shape { public int apply(int x) { si += x; first.i ^= x; ints[1]++; return vi; } }

    static final class Late { static final int VALUE = ++si | 64; static final int[] TABLE = {VALUE, 2, 3, 4}; }
    static final class Stop extends RuntimeException { final int code; Stop(int code) { this.code = code; } }

    static final int SIZE = 200;
    /** The first rounds are regular, so that the odd ones take the paths that a profile never saw. */
    static final int REGULAR = 24, ROUNDS = 56;
    static boolean odd;
    static int collections, minusForty = -40;

    static boolean sz; static byte sb; static char sc; static short ss;
    static int si; static long sl; static float sf; static double sd;
    static volatile int vi;
    static volatile long vl;
    static final byte[] bytes = new byte[SIZE], bytes2 = new byte[SIZE];
    static final char[] chars = new char[SIZE], chars2 = new char[SIZE];
    static final short[] shorts = new short[SIZE], shorts2 = new short[SIZE];
    static final int[] ints = new int[SIZE], ints2 = new int[SIZE], usual = new int[SIZE];
    static final long[] longs = new long[SIZE], longs2 = new long[SIZE];
    static final float[] floats = new float[SIZE], floats2 = new float[SIZE];
    static final double[] doubles = new double[SIZE], doubles2 = new double[SIZE];
    static final boolean[] flags = new boolean[SIZE];
    static final Object[] arrays = {
        bytes, bytes2, chars, chars2, shorts, shorts2, ints, ints2, usual, longs, longs2, floats, floats2, doubles, doubles2, flags,
    };
    static final Object[] originals = originals();
    static final int[][] grid = {ints, ints2, usual, ints};
    static final Cell first = new Cell(1);
    static final Cell[] cells = {first, new Cell(2), new Cell(3), new Cell(4)};
    static final Cell fourth = cells[3];
    static Cell last;
    static Pair pair;
    static final Shape[] shapes = {new Plus(), new Counting(), new Writing(), x -> x * 7, new Dividing()};
    static final Object[] things = {1, 2L, "three", first, shapes[0], shapes[1], ints, null};
    static final Class<?> PLUS = Plus.class, SHAPE = Shape.class, INTS = int[].class;
    static final AtomicInteger counter = new AtomicInteger();

    static Object[] originals() {
        long r = 1;
        for (int i = 0; i < SIZE; i++) {
            r = r * 6364136223846793005L + 1442695040888963407L;
            long p = r >> 20 + i % 3 * 16, q = r * r >> 9;
            bytes[i] = (byte) p; chars[i] = (char) p; shorts[i] = (short) p; ints[i] = (int) p; longs[i] = p * q;
            bytes2[i] = (byte) q; chars2[i] = (char) q; shorts2[i] = (short) q; ints2[i] = (int) q; longs2[i] = q;
            floats[i] = p / 7f; floats2[i] = (byte) q; doubles[i] = p / 3.0; doubles2[i] = (short) q;
            usual[i] = (int) (q % 100); flags[i] = p < 0;
        }
        return new Object[] {
            bytes.clone(), bytes2.clone(), chars.clone(), chars2.clone(), shorts.clone(), shorts2.clone(), ints.clone(),
            ints2.clone(), usual.clone(), longs.clone(), longs2.clone(), floats.clone(), floats2.clone(), doubles.clone(),
            doubles2.clone(), flags.clone(),
        };
    }

    static void resetArrays() {
        for (int i = 0; i < arrays.length; i++) System.arraycopy(originals[i], 0, arrays[i], 0, SIZE);
    }

    static void reset() {
        resetArrays();
        odd = sz = false; sb = -7; sc = 50_000; ss = -9; si = 11; sl = 13; sf = 1.5f; sd = 2.5; vi = 17; vl = 19;
        cells[3] = fourth;
        for (Cell c : cells) c.reset();
        last = cells[1];
        pair = new Pair(1, 2);
        ((Plus) shapes[1]).n = 3;
        counter.set(0);
    }

    static int fold(IntBinaryOperator operator, int x, int y) { return operator.applyAsInt(x, y); }

    static synchronized void put(int[] xs, int at, int x) { xs[at] = x; }

    static int find(int[] xs, int x) { return (x & 3) == 0 ? -1 : xs[x & 31] & 31; }

    /** Whatever the collection wrongly frees is then overwritten. */
    static void collect() {
        if (collections == 0) return;
        collections--;
        System.gc();
        for (int i = 0; i < 20; i++) java.util.Arrays.fill(new int[SIZE], -1);
    }

    static long bits(double value) { return Double.doubleToLongBits(value); }

    static int code(RuntimeException e) { return e instanceof Stop stop ? stop.code : e.getClass().getName().length(); }

    static long digest(Cell c) {
        return (c.z ? 1 : 0) + c.id + c.b * 3 + c.c * 5 + c.s * 7 + c.i * 11L + c.l * 13 + bits(c.f) + bits(c.d) + c.vi + c.vl
            + c.next.id * 17 + (Thread.holdsLock(c) ? 19 : 0);
    }

    static long hash(Object array) {
        long h = 0;
        if (array instanceof int[] xs) for (int x : xs) h = h * 31 + x;
        else if (array instanceof byte[] xs) for (byte x : xs) h = h * 31 + x;
        else if (array instanceof char[] xs) for (char x : xs) h = h * 31 + x;
        else if (array instanceof short[] xs) for (short x : xs) h = h * 31 + x;
        else if (array instanceof long[] xs) for (long x : xs) h = h * 31 + x;
        else if (array instanceof float[] xs) for (float x : xs) h = h * 31 + (x == x ? Float.floatToRawIntBits(x) : 1);
        else if (array instanceof double[] xs) for (double x : xs) h = h * 31 + (x == x ? Double.doubleToRawLongBits(x) : 1);
        else if (array instanceof boolean[] xs) for (boolean x : xs) h = h * 31 + (x ? 1 : 0);
        return h;
    }

    static long state(int kernel) {
        long h = (sz ? 1 : 0) + sb + sc * 3 + ss * 5 + si * 7L + sl + bits(sf) + bits(sd) + vi + vl + counter.get();
        for (Cell c : cells) h = h * 31 + digest(c);
        for (int i = 0; i < arrays.length; i++) {
            if (arrays[i] instanceof int[] || (NAMED[kernel] >> i & 1) != 0) h = h * 31 + hash(arrays[i]);
        }
        return h + digest(last) + pair.left * 3 + pair.right * 5 + pair.mark + (Thread.holdsLock(Frame.class) ? 7 : 0);
    }

    // KERNELS

    static long call(int kernel, int a, long b, int lo, int n, int[] xs, Cell c, Shape s) {
        // With no profile, each test halves the guess at how often a kernel is called, so that none is inlined.
        if (kernel < 0 || n < 0 || lo < -2 || s == null) return 0;
        switch (kernel) {
            // CALLS
            default: return 0;
        }
    }

    static long regular(int kernel, int round, int n) {
        try {
            return call(kernel, round, round * 77L, 1, n, usual, cells[2], shapes[kernel % 2]);
        } catch (RuntimeException e) {
            return code(e);
        }
    }

    static long irregular(int kernel, int round, long h) {
        int r = (int) (h * 0x9E3779B97F4A7C15L >>> 33);
        int a = round % 7 == 0 ? Integer.MAX_VALUE - round % 3 + round % 2 * 3 : round % 2 == 0 ? r % 300 - 20 : (int) (h >> 7);
        int n = round % 8 == 0 ? SIZE - 3 + round / 8 % 5 : round % 8 == 1 ? r % SIZE : r % (TRIPS[kernel] + 8);
        int lo = round % 5 == 0 ? r % 9 - 2 : 1;
        int[] xs = round % 17 == 0 ? null : round % 6 == 0 ? new int[n + r % 3] : grid[round & 3];
        long result;
        try {
            result = call(kernel, a, h, lo, n, xs, round % 13 == 0 ? null : cells[r >> 8 & 3], shapes[round % 5]);
        } catch (RuntimeException e) {
            result = code(e);
        }
        return round % 6 == 0 ? result + hash(xs) : result;
    }

    static long drive(int kernel) {
        reset();
        long h = kernel;
        for (int round = 0; round < ROUNDS; round++) {
            odd = round >= REGULAR;
            collections = round % 16 == 11 ? 1 : 0;
            h = h * 31 + (odd ? irregular(kernel, round, h) : regular(kernel, round, TRIPS[kernel]));
            // Before a later round overwrites a wrong element, or all of them come to zero.
            if (round % 4 == 3 && round >= REGULAR - 1) {
                h = h * 31 + state(kernel);
                resetArrays();
            }
        }
        return h;
    }

    /** Methods are optimised in the order in which they get hot. The test sends a byte when it sees one of these compiled. */
    static void signalOnce() {}
    static void signalAgain() {}

    public static void main(String[] args) throws Exception {
        int from = Integer.parseInt(args[0]), to = Integer.parseInt(args[1]);
        // A profile in which no kernel is called keeps them from being inlined.
        for (int i = 0; i < 15_000; i++) call(-1, 0, 0, 0, 0, null, null, null);
        if (args.length > 2) {
            for (int kernel = from; kernel < to; kernel++) warm(kernel, 22_000 / TRIPS[kernel], TRIPS[kernel]);
            for (int i = 0; i < 2_100; i++) signalOnce();
            System.in.read();
            // For those whose loops end early.
            for (int kernel = from; kernel < to; kernel++) warm(kernel, 2_000, 2);
            for (int i = 0; i < 2_100; i++) signalAgain();
            System.in.read();
        }
        for (int kernel = from; kernel < to; kernel++) System.out.println(drive(kernel));
    }

    static void warm(int kernel, int calls, int n) {
        reset();
        for (int i = 0; i < calls; i++) regular(kernel, i % REGULAR, n);
    }
}
