import java.lang.invoke.*;
import java.util.Arrays;

/** Loops whose last use of an array is through an address that could lie outside it, while the heap is collected. */
public class Interior {
    static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
    static volatile Object sink;
    static volatile int zero, rounds;
    static volatile boolean stop;

    interface Loop { long run(int k, long least, int until); }

    static int[] ints() { int[] a = new int[13]; sink = a; sink = null; return a; }
    static long[] longs() { long[] a = new long[8]; sink = a; sink = null; return a; }

    static long before(int k, long least, int until) {
        if (k < -1 || k > 8) return 0;
        int[] a = new int[13];
        sink = a;
        long seen = 0;
        do seen |= a[k + 1] + zero; while (--least > 0 | rounds < until);
        return seen;
    }

    static long farBefore(int k, long least, int until) {
        if (k < -1 || k > 3) return 0;
        long[] a = new long[8];
        sink = a;
        int far = k - 300;
        long seen = 0;
        do seen |= a[far + 302] + zero; while (--least > 0 | rounds < until);
        return seen;
    }

    static long stored(int k, long least, int until) {
        if (k < -1 || k > 8) return 0;
        int[] a = new int[13];
        sink = a;
        long seen = 0;
        do { seen |= a[k + 1]; a[k + 1] = zero; } while (--least > 0 | rounds < until);
        return seen;
    }

    static long updated(int k, long least, int until) {
        if (k < -1 || k > 8) return 0;
        int[] a = new int[13];
        sink = a;
        long seen = 0;
        do seen |= (int) INTS.getAndAdd(a, k + 1, zero); while (--least > 0 | rounds < until);
        return seen;
    }

    static long last(int k, long least, int until) {
        int[] a = ints(), b = ints();
        long seen = 0;
        do { System.arraycopy(a, 10, b, 10, 3); seen |= b[12] + zero; } while (--least > 0 | rounds < until);
        return seen;
    }

    public static void main(String[] args) throws Exception {
        Loop[] loops = {Interior::before, Interior::farBefore, Interior::stored, Interior::updated, Interior::last};
        for (Loop loop : loops) for (int i = 0; i < 100; i++) loop.run(-1, 40, 0);
        Thread churn = new Thread(() -> {
            while (!stop) {
                // Cells of the same sizes, so that one that was freed is soon overwritten.
                for (int i = 0; i < 20_000; i++) {
                    Arrays.fill(ints(), -7);
                    Arrays.fill(longs(), -7);
                }
                System.gc();
                rounds++;
            }
        });
        churn.start();
        for (Loop loop : loops) {
            long seen = 0;
            for (int i = 0; i < 5; i++) {
                // The runtime remembers the first object of a buffer, which would keep the loop's array alive.
                ints();
                longs();
                seen |= loop.run(-1, 0, rounds + 3);
            }
            System.out.println(seen);
        }
        stop = true;
    }
}
