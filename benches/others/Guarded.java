import java.util.ArrayDeque;
import java.util.concurrent.locks.ReentrantLock;

/** Two threads add to a list under a ReentrantLock. */
public class Guarded {
    static long run() throws InterruptedException {
        ReentrantLock lock = new ReentrantLock();
        ArrayDeque<Integer> window = new ArrayDeque<>();
        long[] sum = new long[1];
        Runnable work = () -> {
            for (int i = 0; i < 300_000; i++) {
                lock.lock();
                try {
                    window.addLast(i);
                    if (window.size() > 50) sum[0] += window.removeFirst();
                } finally {
                    lock.unlock();
                }
            }
        };
        Thread other = new Thread(work);
        other.start();
        work.run();
        other.join();
        for (int rest : window) sum[0] += rest;
        return sum[0];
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
