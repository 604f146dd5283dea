// class-path: guava.jar
import com.google.common.util.concurrent.AtomicLongMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** Two threads count the same keys in Guava's AtomicLongMap. */
public class SharedCounts {
    static long run() throws InterruptedException {
        AtomicLongMap<Integer> counts = AtomicLongMap.create();
        inStep(1000, call -> counts.incrementAndGet(call * 31 & 255));
        return counts.sum();
    }

    /** Two threads do the work, and meet after every 200 calls, so that neither can run ahead alone. */
    static void inStep(int batches, IntConsumer work) throws InterruptedException {
        AtomicInteger arrivals = new AtomicInteger();
        Runnable job = () -> {
            for (int batch = 1; batch <= batches; batch++) {
                for (int i = 0; i < 200; i++) work.accept(batch * 200 + i);
                arrivals.incrementAndGet();
                while (arrivals.get() < 2 * batch) Thread.onSpinWait();
            }
        };
        Thread other = new Thread(job);
        other.start();
        job.run();
        other.join();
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
