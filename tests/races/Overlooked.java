// Assertion*: failed assertion under sc java
// Lost*: lost update under sc java
// Race*: data race under sc java
// Mended*: passed under sc java

import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** Faults that look like something harmless. */
public class Overlooked {
    static volatile boolean on;
    static int value;

    static void race(Runnable first, Runnable second) {
        new Thread(first).start();
        second.run();
    }

    public static class AssertionGoesToHandler {
        public static void main(String[] args) {
            Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {});
            race(() -> { assert on; }, () -> on = true);
        }
    }

    public static class MendedHandlesException {
        public static void main(String[] args) {
            Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {});
            race(() -> { if (!on) throw new IllegalStateException(); }, () -> on = true);
        }
    }

    public static class LostToggle {
        public static void main(String[] args) {
            race(() -> on = !on, () -> on = !on);
        }
    }

    public static class MendedOnlySets {
        public static void main(String[] args) {
            race(() -> { if (!on) on = true; }, () -> { if (!on) on = true; });
        }
    }

    public static class RaceOnIterator {
        public static void main(String[] args) {
            Iterator<Integer> shared = new CopyOnWriteArrayList<>(List.of(1, 2)).iterator();
            race(shared::next, shared::next);
        }
    }

    public static class RaceValidatesAnotherLock {
        public static void main(String[] args) {
            StampedLock written = new StampedLock(), read = new StampedLock();
            race(() -> {
                long stamp = written.writeLock();
                value = 1;
                written.unlockWrite(stamp);
            }, () -> {
                long stamp = read.tryOptimisticRead();
                int seen = value;
                if (read.validate(stamp)) System.out.println(seen);
            });
        }
    }
}
