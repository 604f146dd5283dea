import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** A producer and a consumer on an ArrayBlockingQueue. */
public class Queueing {
    static long run() throws InterruptedException {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1024);
        Thread producer = new Thread(() -> {
            try {
                for (int i = 0; i < 200_000; i++) queue.put(i);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        });
        producer.start();
        long sum = 0;
        for (int i = 0; i < 200_000; i++) sum += queue.take();
        producer.join();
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
