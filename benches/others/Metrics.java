import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;

/** Request statistics kept in atomics that one thread sets, and now and then reads. */
public class Metrics {
    static final AtomicLong bytes = new AtomicLong(), slowest = new AtomicLong();
    static final AtomicIntegerArray lastStatus = new AtomicIntegerArray(16);

    static long run() {
        long total = 0, worst = 0, reported = 0;
        for (int request = 0; request < 1_500_000; request++) {
            int mixed = request * 0x9E3779B1;
            total += mixed >>> 22;
            bytes.set(total);
            lastStatus.set(mixed >>> 28, 200 + (mixed & 3));
            if ((mixed >>> 12) > worst) slowest.set(worst = mixed >>> 12);
            if (request % 1000 == 999) reported += bytes.get() + slowest.get() + lastStatus.get(3);
        }
        return reported;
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
