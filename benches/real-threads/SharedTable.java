import java.util.Hashtable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** Two threads update one synchronized table. */
public class SharedTable {
    static long run() throws InterruptedException {
        Hashtable<Integer, Integer> table = new Hashtable<>();
        inStep(1000, call -> table.merge(call & 63, 1, Integer::sum));
        return table.values().stream().mapToLong(count -> count).sum();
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
