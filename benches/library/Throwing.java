/** Exceptions thrown through a few frames, and caught. */
public class Throwing {
    static final class Rejected extends Exception {
        Rejected(String message) { super(message); }
    }

    static int validate(int value, int depth) throws Rejected {
        if (depth > 0) return validate(value, depth - 1) + 1;
        if (value % 4 == 0) throw new Rejected("a multiple of four");
        return value;
    }

    static long run() {
        long sum = 0;
        int[] table = new int[100];
        for (int i = 0; i < 60_000; i++) {
            try {
                sum += validate(i, 4) + table[i % 101];
            } catch (Rejected | ArrayIndexOutOfBoundsException e) {
                sum++;
            }
        }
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
