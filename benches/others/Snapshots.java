/** Immutable settings, replaced through a volatile field and read far more often. */
public class Snapshots {
    record Limits(int low, int high, String name) {
        Limits widened(int by) { return new Limits(low - by, high + by, name); }
    }
    static volatile Limits limits;

    static long run() {
        limits = new Limits(0, 10, "default");
        long inside = 0;
        for (int i = 0; i < 6_000_000; i++) {
            Limits now = limits;
            int value = i & 0xffff;
            if (value >= now.low() && value < now.high()) inside++;
            if ((i & 63) == 0) limits = now.widened(1);
        }
        return inside;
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
