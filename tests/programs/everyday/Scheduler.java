import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class Scheduler {
    enum Priority { HIGH, LOW }

    static class Job implements Runnable, Comparable<Job> {
        static final AtomicLong SEQ = new AtomicLong();
        final long seq = SEQ.getAndIncrement();
        final Priority p;
        final List<String> log;

        Job(Priority p, List<String> log) {
            this.p = p;
            this.log = log;
        }

        public void run() {
            log.add(p + "#" + seq);
        }

        public int compareTo(Job o) {
            return Comparator.<Job, Priority>comparing(j -> j.p).thenComparingLong(j -> j.seq).compare(this, o);
        }
    }

    public static void main(String[] args) throws Exception {
        List<String> log = new CopyOnWriteArrayList<>();
        Semaphore gate = new Semaphore(0);
        AtomicInteger after = new AtomicInteger();
        ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new PriorityBlockingQueue<>()) {
            @Override
            protected void afterExecute(Runnable r, Throwable t) {
                super.afterExecute(r, t);
                after.incrementAndGet();
            }
        };
        pool.execute(gate::acquireUninterruptibly);
        for (int i = 0; i < 6; i++) pool.execute(new Job(Priority.values()[i % 2], log));
        System.out.println(pool.getQueue().size() + " " + pool.getPoolSize() + " " + pool.getCorePoolSize());
        gate.release();
        pool.shutdown();
        pool.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
        for (String s : log)
            if (s.startsWith("LOW")) log.remove(s);
        System.out.println(log + " " + after + " " + pool.getCompletedTaskCount() + " " + pool.getTaskCount() + " "
                + pool.getLargestPoolSize());
        try {
            log.iterator().remove();
        } catch (UnsupportedOperationException e) {
            System.out.println(e);
        }
    }
}
