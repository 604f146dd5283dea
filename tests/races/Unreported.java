// Swallowed*: failed assertion under sc java
// Cycle*: deadlock under sc java
// Exits: exit status under sc java
// Mended*: passed under sc java

import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** Failures that end no thread, and keep no program from ending. */
public class Unreported {
    static final Object a = new Object(), b = new Object();
    static volatile int stage;

    static Thread daemon(Runnable task) {
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void lock(Object first, Object second) {
        synchronized (first) { synchronized (second) {} }
    }

    public static class SwallowedByTask {
        public static void main(String[] args) {
            new Thread(new FutureTask<>(() -> { assert stage == 1 : "too soon"; }, null)).start();
            stage = 1;
        }
    }

    public static class SwallowedByStage {
        public static void main(String[] args) {
            CompletableFuture.completedFuture(1).thenAccept(one -> { assert one == 2; });
        }
    }

    public static class MendedExpectsIt {
        public static void main(String[] args) {
            try {
                new ConcurrentHashMap<>().computeIfAbsent(1, key -> { throw new AssertionError(); });
            } catch (AssertionError expected) {
                stage = 1;
            }
        }
    }

    public static class CycleOfDaemons {
        public static void main(String[] args) {
            daemon(() -> lock(a, b));
            daemon(() -> lock(b, a));
        }
    }

    public static class CycleOfLocks {
        public static void main(String[] args) throws Exception {
            Lock one = new ReentrantLock(), other = new ReentrantLock();
            daemon(() -> { one.lock(); other.lock(); other.unlock(); one.unlock(); });
            daemon(() -> { other.lock(); one.lock(); one.unlock(); other.unlock(); }).join(2000);
        }
    }

    public static class MendedDaemonPrintsInTime {
        public static void main(String[] args) {
            CompletableFuture.runAsync(() -> System.out.print("done")).join();
        }
    }

    public static class CycleBeforeExit {
        public static void main(String[] args) throws Exception {
            Thread first = new Thread(() -> lock(a, b));
            first.start();
            new Thread(() -> lock(b, a)).start();
            first.join(1000);
            System.exit(0);
        }
    }

    public static class CycleThroughPrinting {
        public static void main(String[] args) {
            Object shown = new Object() {
                @Override public synchronized String toString() { return "shown"; }
            };
            new Thread(() -> System.out.printf("%s", shown)).start();
            synchronized (shown) { System.out.println(); }
        }
    }

    public static class MendedIdleDaemons {
        public static void main(String[] args) {
            daemon(() -> { synchronized (a) { while (true) LockSupport.park(); } });
            daemon(() -> lock(a, b));
        }
    }

    public static class Exits {
        public static void main(String[] args) {
            daemon(() -> stage = 1);
            System.exit(stage);
        }
    }
}
