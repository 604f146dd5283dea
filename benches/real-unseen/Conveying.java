// class-path: conversant-disruptor.jar
import com.conversantmedia.util.concurrent.*;

/** Conversant's queue for many threads, filled and drained in turn. */
public class Conveying {
    static long run() {
        MultithreadConcurrentQueue<Long> queue = new MultithreadConcurrentQueue<>(1024);
        long sum = 0;
        for (long burst = 0; burst < 1500; burst++) {
            for (long i = 0; i < 800; i++) queue.offer(i + burst);
            for (Long item; (item = queue.poll()) != null; ) sum += item;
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
