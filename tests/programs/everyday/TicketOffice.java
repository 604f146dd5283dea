import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

public class TicketOffice {
    static class Seats {
        private final ReentrantReadWriteLock rw = new ReentrantReadWriteLock();
        private final BitSet sold = new BitSet(100);
        private volatile boolean cacheValid;
        private int cached;

        int sell() {
            rw.writeLock().lock();
            try {
                int seat = sold.nextClearBit(0);
                if (seat >= 100) return -1;
                sold.set(seat);
                cacheValid = false;
                return seat;
            } finally {
                rw.writeLock().unlock();
            }
        }

        int count() {
            rw.readLock().lock();
            if (!cacheValid) {
                rw.readLock().unlock();
                rw.writeLock().lock();
                try {
                    if (!cacheValid) {
                        cached = sold.cardinality();
                        cacheValid = true;
                    }
                    rw.readLock().lock();
                } finally {
                    rw.writeLock().unlock();
                }
            }
            try {
                return cached;
            } finally {
                rw.readLock().unlock();
            }
        }
    }

    public static void main(String... args) throws Exception {
        Seats seats = new Seats();
        Set<Integer> all = Collections.synchronizedSet(new TreeSet<>());
        ThreadFactory named = new ThreadFactory() {
            private final AtomicInteger n = new AtomicInteger(1);
            @Override
            public Thread newThread(Runnable r) {
                return new Thread(r, "窗口-" + n.getAndIncrement());
            }
        };
        ThreadPoolExecutor pool = new ThreadPoolExecutor(3, 5, 60L, TimeUnit.SECONDS, new ArrayBlockingQueue<>(4),
                named, new ThreadPoolExecutor.CallerRunsPolicy());
        for (int i = 0; i < 130; i++)
            pool.execute(() -> {
                int s = seats.sell();
                if (s >= 0) all.add(s);
                seats.count();
            });
        pool.shutdown();
        if (!pool.awaitTermination(10, TimeUnit.SECONDS)) pool.shutdownNow();
        System.out.println("售出 " + seats.count() + " " + all.size() + " " + seats.rw.getReadLockCount() + " "
                + pool.isTerminated() + " " + pool.getActiveCount() + " " + seats.sold.get(95, 110));
    }
}
