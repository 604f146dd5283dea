/** String.format with integers, strings and decimals. */
public class Formatting {
    static long run() {
        long sum = 0;
        for (int i = 0; i < 30_000; i++) sum += String.format("%5d %-8s %.2f %x", i, "row", i / 7.0, i).hashCode();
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
