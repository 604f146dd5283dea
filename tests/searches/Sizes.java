import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;

/** Programs whose searches have a known size. */
public class Sizes {
    static int count;

    static synchronized void add() {
        count++;
    }

    static void runAll(int threads, IntFunction<Runnable> job) throws InterruptedException {
        Thread[] all = new Thread[threads];
        for (int i = 0; i < threads; i++) all[i] = new Thread(job.apply(i));
        for (Thread thread : all) thread.start();
        for (Thread thread : all) thread.join();
    }

    /** 8! executions. */
    public static class Identical {
        public static void main(String[] args) throws Exception {
            runAll(8, me -> Sizes::add);
            assert count == 8;
        }
    }

    /** 10! / (5! 5!) executions. */
    public static class Sections {
        public static void main(String[] args) throws Exception {
            runAll(2, me -> () -> { for (int i = 0; i < 5; i++) synchronized (Sizes.class) { count += me; } });
            assert count == 5;
        }
    }

    public static class SameText {
        public static void main(String[] args) throws Exception {
            runAll(6, me -> () -> System.out.println("done"));
        }
    }

    /** Release and acquire, and yet nothing that taking turns would not give. */
    public static class Tickets {
        public static void main(String[] args) throws Exception {
            AtomicInteger next = new AtomicInteger(), serving = new AtomicInteger();
            runAll(3, me -> () -> {
                int ticket = next.getAndIncrement();
                while (serving.getAcquire() != ticket) Thread.onSpinWait();
                count++;
                serving.setRelease(ticket + 1);
            });
            assert count == 3;
        }
    }

    public static class Crowd {
        public static void main(String[] args) throws Exception {
            runAll(1000, me -> Sizes::add);
            assert count == 1000;
        }
    }
}
