// Mended*: passed under sc java aarch64
// Broken*: failed assertion under sc java
// Unordered: data race under sc java

import java.util.concurrent.*;

/** A thread's state, and the count of live threads. */
public class Watching {
    static final Object lock = new Object();
    static volatile int stage;
    static int plain;

    static void until(Thread thread, Thread.State state) {
        while (thread.getState() != state) Thread.yield();
    }

    static Thread start(Callable<?> task) {
        Thread thread = new Thread(new FutureTask<>(task));
        thread.start();
        return thread;
    }

    public static class MendedBlocked {
        public static void main(String[] args) {
            synchronized (lock) {
                Thread other = new Thread(() -> { stage = 1; synchronized (lock) { stage = 2; } });
                other.start();
                until(other, Thread.State.BLOCKED);
                assert stage == 1;
            }
        }
    }

    public static class MendedWaiting {
        public static void main(String[] args) throws Exception {
            Thread other = start(() -> { synchronized (lock) { while (plain == 0) lock.wait(); } return null; });
            until(other, Thread.State.WAITING);
            synchronized (lock) { plain = 1; lock.notify(); }
            other.join();
            assert other.getState() == Thread.State.TERMINATED;
        }
    }

    public static class MendedPolling {
        public static void main(String[] args) {
            until(start(() -> { while (stage == 0) Thread.sleep(10); return null; }), Thread.State.TIMED_WAITING);
            stage = 1;
        }
    }

    public static class BrokenWrongWait {
        public static void main(String[] args) {
            Semaphore gate = new Semaphore(0);
            Thread other = start(() -> { Thread.sleep(10); stage = 1; gate.acquire(); return null; });
            while (other.getState() == Thread.State.RUNNABLE) Thread.yield();
            int seen = stage;
            gate.release();
            assert seen == 1;
        }
    }

    public static class MendedCount {
        public static void main(String[] args) {
            new Thread(() -> stage = 1).start();
            while (Thread.activeCount() > 1) Thread.yield();
            assert stage == 1;
        }
    }

    public static class BrokenCount {
        public static void main(String[] args) {
            new Thread(() -> stage = 1).start();
            while (Thread.activeCount() > 2) Thread.yield();
            assert stage == 1;
        }
    }

    public static class Unordered {
        public static void main(String[] args) {
            new Thread(() -> plain = 1).start();
            while (Thread.activeCount() > 1) Thread.yield();
            System.out.print(plain);
        }
    }
}
