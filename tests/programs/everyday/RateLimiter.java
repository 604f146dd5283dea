import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class RateLimiter {
    public static void main(String[] args) throws Exception {
        Semaphore tokens = new Semaphore(0, true);
        ScheduledThreadPoolExecutor clock = new ScheduledThreadPoolExecutor(1);
        clock.setRemoveOnCancelPolicy(true);
        AtomicInteger issued = new AtomicInteger();
        ScheduledFuture<?> refill = clock.scheduleAtFixedRate(() -> {
            if (issued.getAndUpdate(n -> Math.min(n + 1, 6)) < 6) tokens.release();
        }, 1, 2, TimeUnit.MILLISECONDS);
        ConcurrentSkipListMap<Integer, String> log = new ConcurrentSkipListMap<>();
        Thread[] clients = new Thread[3];
        for (int i = 0; i < 3; i++) {
            int id = i;
            clients[i] = new Thread(() -> {
                tokens.acquireUninterruptibly(2);
                log.put(id, "served");
            });
            clients[i].start();
        }
        for (Thread c : clients) c.join(5000);
        System.out.println(refill.cancel(false) + " " + refill.isDone() + " " + log.headMap(2) + log.lastEntry()
                + tokens.drainPermits() + tokens.tryAcquire(1, 1, TimeUnit.MILLISECONDS));
        clock.shutdown();
        System.out.println(clock.awaitTermination(5, TimeUnit.SECONDS) + " " + clock.getQueue().size() + " "
                + TimeUnit.SECONDS.toMillis(3) + TimeUnit.valueOf("DAYS").name());
    }
}
