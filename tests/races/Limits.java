// Mended*: passed under sc java aarch64
// Broken*: failed assertion under sc java aarch64
// Stuck*: deadlock under sc java
// Spurious: failed assertion under java
// Unordered: data race under java

import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** A limit of a second or more runs out only when nothing else can go on, earliest first. */
public class Limits {
    static final CountDownLatch never = new CountDownLatch(1), done = new CountDownLatch(1);
    static final Object lock = new Object();
    static volatile int first, second;
    static int plain;

    interface Task { void run() throws Exception; }

    static Thread start(Task task) {
        Thread thread = new Thread(() -> {
            try {
                task.run();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
        thread.start();
        return thread;
    }

    public static class MendedLong {
        public static void main(String[] args) throws Exception {
            start(done::countDown);
            assert done.await(1, TimeUnit.SECONDS);
        }
    }

    public static class BrokenShort {
        public static void main(String[] args) throws Exception {
            start(done::countDown);
            assert done.await(999, TimeUnit.MILLISECONDS);
        }
    }

    public static class MendedRunsOutLast {
        public static void main(String[] args) throws Exception {
            start(() -> first = 1);
            assert !never.await(1, TimeUnit.SECONDS) && first == 1;
        }
    }

    /** Time is no happens-before edge. */
    public static class Unordered {
        public static void main(String[] args) throws Exception {
            start(() -> plain = 1);
            never.await(1, TimeUnit.SECONDS);
            System.out.print(plain);
        }
    }

    public static class MendedEarliestFirst {
        public static void main(String[] args) throws Exception {
            start(() -> { never.await(2, TimeUnit.SECONDS); done.countDown(); });
            assert done.await(3, TimeUnit.SECONDS);
        }
    }

    public static class BrokenLimitsAddUp {
        public static void main(String[] args) throws Exception {
            start(() -> {
                for (int i = 0; i < 2; i++) never.await(2, TimeUnit.SECONDS);
                done.countDown();
            });
            assert done.await(3, TimeUnit.SECONDS);
        }
    }

    public static class BrokenTie {
        public static void main(String[] args) throws Exception {
            start(() -> { never.await(2, TimeUnit.SECONDS); first = 1; });
            never.await(2, TimeUnit.SECONDS);
            assert first == 0;
        }
    }

    public static class BrokenSlowWorker {
        public static void main(String[] args) throws Exception {
            start(() -> { Thread.sleep(5000); done.countDown(); });
            assert done.await(2, TimeUnit.SECONDS);
        }
    }

    public static class MendedSleeperIsInterrupted {
        public static void main(String[] args) throws Exception {
            Thread sleeper = start(() -> {
                try {
                    Thread.sleep(60_000);
                } catch (InterruptedException expected) {
                    first = 1;
                }
            });
            sleeper.interrupt();
            sleeper.join(2000);
            assert !sleeper.isAlive();
        }
    }

    public static class MendedWakesAfterExpiry {
        public static void main(String[] args) throws Exception {
            Thread spinner = start(() -> { while (first == 0) Thread.onSpinWait(); });
            Thread waiter = start(() -> { synchronized (lock) { while (plain == 0) lock.wait(); } });
            spinner.join(1000);
            first = 1;
            synchronized (lock) { plain = 1; lock.notify(); }
            spinner.join();
            waiter.join();
        }
    }

    public static class StuckAfterExpiry {
        public static void main(String[] args) throws Exception {
            start(never::await).join(1000);
        }
    }

    public static class MendedPollsWithoutNotification {
        public static void main(String[] args) throws Exception {
            start(() -> { never.await(5, TimeUnit.SECONDS); synchronized (lock) { plain = 1; } });
            synchronized (lock) { while (plain == 0) lock.wait(1000); }
        }
    }

    public static class Spurious {
        public static void main(String[] args) throws Exception {
            start(() -> { synchronized (lock) { plain = 1; lock.notify(); } });
            synchronized (lock) {
                if (plain == 0) lock.wait(5000);
                assert plain == 1;
            }
        }
    }
}
