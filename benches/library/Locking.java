import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

/** Locks, atomics and concurrent collections, used by one thread. */
public class Locking {
    static long run() {
        ReentrantLock lock = new ReentrantLock();
        AtomicLong total = new AtomicLong();
        ConcurrentHashMap<Integer, Long> latest = new ConcurrentHashMap<>();
        ConcurrentLinkedQueue<Integer> queue = new ConcurrentLinkedQueue<>();
        long sum = 0;
        for (int i = 0; i < 400_000; i++) {
            lock.lock();
            try {
                sum += total.addAndGet(i & 3);
            } finally {
                lock.unlock();
            }
            latest.put(i & 1023, sum);
            queue.add(i);
            if (i >= 64) sum += latest.get(queue.poll() & 1023) & 1;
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
