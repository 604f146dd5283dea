// Mended*: passed under sc java aarch64
// Broken*: failed assertion under sc java
// Stuck*: deadlock under sc java
// Endless*: endless spin under sc java

import java.util.concurrent.*;

/** The clock never runs backwards, and a loop that watches it is a wait with a limit. */
public class Clock {
    static final Object lock = new Object();
    static volatile boolean done;
    static volatile long stamp;
    static boolean ready;

    static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    static boolean spinFor(long nanos) {
        long deadline = System.nanoTime() + nanos;
        while (!done) {
            if (System.nanoTime() - deadline >= 0) return false;
        }
        return true;
    }

    static boolean pollFor(long millis) {
        long start = System.currentTimeMillis();
        while (!done && System.currentTimeMillis() - start <= millis) sleep(10);
        return done;
    }

    /** It compares the time that the iteration before has read. */
    static boolean parkFor(long nanos) {
        long now = System.nanoTime(), end = now + nanos;
        while (!done && now < end) {
            java.util.concurrent.locks.LockSupport.parkNanos((end - now) / 4);
            now = System.nanoTime();
        }
        return done;
    }

    static boolean countDown(long millis) {
        long end = System.currentTimeMillis() + millis;
        for (long left = millis; left > 0; left = end - System.currentTimeMillis()) {
            if (done) return true;
        }
        return false;
    }

    static boolean waitFor(long millis, long least) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        synchronized (lock) {
            while (!ready) {
                long left = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
                if (left < least) return false;
                lock.wait(left);
            }
            return true;
        }
    }

    public static class MendedForwards {
        public static void main(String[] args) {
            new Thread(() -> { sleep(50); stamp = System.nanoTime(); done = true; }).start();
            if (done) assert System.nanoTime() - stamp >= 0;
        }
    }

    public static class MendedSleepsAddUp {
        public static void main(String[] args) throws Exception {
            long start = System.currentTimeMillis();
            for (int i = 0; i < 2; i++) {
                Thread sleeper = new Thread(() -> sleep(700));
                sleeper.start();
                sleeper.join();
            }
            assert System.currentTimeMillis() - start >= 1400;
        }
    }

    public static class MendedLongSpin {
        public static void main(String[] args) {
            new Thread(() -> done = true).start();
            assert spinFor(1_000_000_000L);
        }
    }

    public static class BrokenShortSpin {
        public static void main(String[] args) {
            new Thread(() -> done = true).start();
            assert spinFor(800_000_000L);
        }
    }

    public static class MendedSpinRunsOut {
        public static void main(String[] args) {
            new Thread(() -> done = stamp != 0).start();
            assert !spinFor(60_000_000_000L);
        }
    }

    public static class MendedLongPoll {
        public static void main(String[] args) {
            new Thread(() -> { sleep(100); done = true; }).start();
            assert pollFor(5000);
        }
    }

    public static class MendedCarriedTimeRunsOut {
        public static void main(String[] args) {
            new Thread(() -> done = stamp != 0).start();
            assert !parkFor(1_000_000) && !countDown(30) && !countDown(30_000);
        }
    }

    public static class MendedCarriedTimeIsLong {
        public static void main(String[] args) {
            new Thread(() -> done = true).start();
            assert countDown(5000);
        }
    }

    public static class BrokenCarriedTimeIsShort {
        public static void main(String[] args) {
            new Thread(() -> done = true).start();
            assert parkFor(5_000_000);
        }
    }

    public static class EndlessWithAnOldTime {
        public static void main(String[] args) {
            long now = System.nanoTime(), end = now + 1000;
            while (now < end && !done) System.nanoTime();
        }
    }

    public static class MendedLongWait {
        public static void main(String[] args) throws Exception {
            new Thread(() -> { synchronized (lock) { ready = true; lock.notify(); } }).start();
            assert waitFor(1000, 1);
        }
    }

    public static class MendedWaitRunsOut {
        public static void main(String[] args) throws Exception {
            assert !waitFor(3000, 1) && !waitFor(30, 1);
        }
    }

    public static class MendedShortWaitsUntilDeadline {
        public static void main(String[] args) throws Exception {
            long end = System.currentTimeMillis() + 10_000;
            synchronized (lock) {
                while (!ready && System.currentTimeMillis() < end) lock.wait(10);
            }
        }
    }

    public static class StuckAtZero {
        public static void main(String[] args) throws Exception {
            waitFor(50, 0);
        }
    }

    public static class BrokenTooLateToStart {
        public static void main(String[] args) {
            long end = System.currentTimeMillis() + 100;
            while (System.currentTimeMillis() < end) ready = true;
            assert ready;
        }
    }

    public static class BrokenSameMillisecond {
        public static void main(String[] args) {
            assert System.currentTimeMillis() != System.currentTimeMillis();
        }
    }

    public static class EndlessAllTheSame {
        public static void main(String[] args) {
            long start = System.nanoTime();
            while (!done) assert System.nanoTime() - start >= 0;
        }
    }

    public static class MendedCatchesUp {
        public static void main(String[] args) {
            long due = System.currentTimeMillis(), late = due % 10 + 100;
            sleep(100);
            while (due < System.currentTimeMillis()) due += 30;
            while (late >= 24) late -= 24;
        }
    }

    public static class MendedCountsUntilDeadline {
        public static void main(String[] args) {
            long end = System.nanoTime() + 30_000_000_000L, rounds = 0;
            while (System.nanoTime() < end) rounds++;
            System.out.print(rounds);
        }
    }
}
