import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** Two threads count into one ConcurrentHashMap and one LongAdder. */
public class Sharing {
    static long run() throws InterruptedException {
        ConcurrentHashMap<Integer, Long> counts = new ConcurrentHashMap<>();
        LongAdder total = new LongAdder();
        Thread[] threads = new Thread[2];
        for (int t = 0; t < 2; t++) {
            int step = 2 * t + 1;
            threads[t] = new Thread(() -> {
                for (int i = 0; i < 300_000; i++) {
                    counts.merge(i * step & 4095, 1L, Long::sum);
                    total.add(i);
                }
            });
            threads[t].start();
        }
        for (Thread thread : threads) thread.join();
        return total.sum() + counts.get(77);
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
