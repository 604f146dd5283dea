import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

/** Programs on which matching states could go wrong. Each one's name begins with what is expected of it. */
public class States {
    interface Job {
        void run() throws InterruptedException;
    }

    static Thread thread(Job job) {
        return new Thread(() -> {
            try {
                job.run();
            } catch (InterruptedException stopped) {
            }
        });
    }

    static Thread start(Job job) {
        Thread thread = thread(job);
        thread.start();
        return thread;
    }

    static final Object lock = new Object();
    static final AtomicInteger left = new AtomicInteger(), right = new AtomicInteger();
    static volatile int flag;
    static int plain;

    /** The join runs ahead to the exit, which must not keep time from passing. */
    public static class AssertionAfterTimeOut {
        public static void main(String[] args) throws Exception {
            CountDownLatch never = new CountDownLatch(1), go = new CountDownLatch(1);
            Thread first = start(() -> {
                never.await(5, TimeUnit.SECONDS);
                go.countDown();
                flag = 1;
            });
            Thread second = start(() -> {
                go.await();
                assert flag == 1;
            });
            first.join();
            second.join();
            System.exit(0);
        }
    }

    public static class SpinBesideDaemon {
        public static void main(String[] args) {
            Thread clearer = thread(() -> { while (true) flag = 0; });
            clearer.setDaemon(true);
            clearer.start();
            flag = 1;
            while (flag == 0) {}
        }
    }

    /** The permit comes and goes while the waiter is not looking. */
    public static class DeadlockAfterChangeAndBack {
        public static void main(String[] args) {
            Semaphore permits = new Semaphore(0);
            Thread waiter = start(permits::acquire);
            permits.release();
            if (!permits.tryAcquire()) waiter.interrupt();
        }
    }

    public static class DeadlockUnlessItWakesForNoReason {
        public static void main(String[] args) throws Exception {
            start(java.util.concurrent.locks.LockSupport::park).join();
        }
    }

    public static class SpinInsideServer {
        static void serve() {
            while (true) {
                for (;;) {
                    if (!left.compareAndSet(0, 1)) continue;
                    if (right.compareAndSet(0, 1)) break;
                    left.set(0);
                }
                left.set(0);
            }
        }

        public static void main(String[] args) {
            start(SpinInsideServer::serve);
            start(SpinInsideServer::serve);
        }
    }

    public static class DeadlockBesideServer {
        public static void main(String[] args) throws Exception {
            start(() -> { while (true) flag ^= 1; });
            start(() -> { while (true) left.set(flag); });
            new CountDownLatch(1).await();
        }
    }

    public static class PassesWithTimeInItsCycle {
        public static void main(String[] args) throws Exception {
            Semaphore requests = new Semaphore(1), answers = new Semaphore(0), never = new Semaphore(0);
            start(() -> {
                while (true) {
                    requests.acquire();
                    answers.release();
                }
            });
            while (true) {
                assert answers.tryAcquire(5, TimeUnit.SECONDS);
                never.tryAcquire(2, TimeUnit.SECONDS);
                requests.release();
            }
        }
    }

    public static class PassesTakingTurnsForEver {
        public static void main(String[] args) {
            Job job = () -> {
                while (true) synchronized (lock) { flag = 1; flag = 2; flag = 3; flag = 4; flag = 0; }
            };
            start(job);
            start(job);
        }
    }

    public static class PassesCountingItsSpins {
        public static void main(String[] args) {
            start(() -> flag = 1);
            for (int spins = 1; flag == 0; spins++) {
                if (spins % 16 == 0) left.set(1);
                if ((spins & 7) == 7) right.set(1);
            }
        }
    }

    /** The read comes straight after the unlock, in the same turn. */
    public static class RaceAfterUnlock {
        static boolean isSet;

        public static void main(String[] args) {
            start(() -> {
                synchronized (lock) { isSet = true; }
                left.set(plain);
            });
            boolean sawIt;
            synchronized (lock) { sawIt = isSet; }
            if (sawIt) plain = 1;
        }
    }

    /** Time is no happens-before edge, however many turns the writer has taken since. */
    public static class RaceAcrossTimeOut {
        public static void main(String[] args) throws Exception {
            start(() -> { plain = 1; flag = 1; flag = 2; });
            flag = 3;
            new CountDownLatch(1).await(1, TimeUnit.MINUTES);
            left.set(plain);
        }
    }

    public static class UndecidedStaleInterrupt {
        public static void main(String[] args) throws Exception {
            Thread worker = start(() -> { assert left.getOpaque() == 0 || Thread.currentThread().isInterrupted(); });
            worker.interrupt();
            left.setOpaque(1);
        }
    }

    /** The store is of 5 whether or not it overwrites the 3, so only the stale load tells the two states apart. */
    public static class LostWithTheSameValue {
        public static void main(String[] args) {
            start(() -> flag = 3);
            start(() -> flag = Math.max(flag, 5));
        }
    }

    public static class LostAfterManyLoads {
        public static void main(String[] args) {
            AtomicIntegerArray parts = new AtomicIntegerArray(20);
            start(() -> {
                flag = 100;
                parts.set(0, 0);
            });
            start(() -> {
                int sum = flag;
                for (int i = 0; i < 20; i++) sum += parts.get(i);
                flag = sum;
            });
        }
    }

    static void ignoreInterrupts() {
        while (true) {
            flag ^= 1;
            Thread.interrupted();
        }
    }

    public static class SpinWhenInterruptedAndJoined {
        public static void main(String[] args) throws InterruptedException {
            Thread worker = start(States::ignoreInterrupts);
            worker.interrupt();
            worker.join();
        }
    }

    public static class SpinAfterShutdownNow {
        public static void main(String[] args) {
            ExecutorService pool = Executors.newSingleThreadExecutor();
            pool.execute(States::ignoreInterrupts);
            pool.shutdownNow();
        }
    }
}
