// class-path: metrics-core.jar slf4j-api.jar
import com.codahale.metrics.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** Two threads record into one of Dropwizard's histograms. */
public class SharedReadings {
    static long run() throws InterruptedException {
        Histogram histogram = new Histogram(new SlidingWindowReservoir(512));
        inStep(1000, histogram::update);
        return histogram.getCount();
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
