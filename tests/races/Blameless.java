// Mended*: passed under sc java
// Broken*: data race under sc java

import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** A final field and a validated optimistic read are no data races. */
public class Blameless {
    static final StampedLock lock = new StampedLock();
    static int x;

    static void write() {
        long stamp = lock.writeLock();
        x = 1;
        lock.unlockWrite(stamp);
    }

    static int read() {
        long stamp = lock.tryOptimisticRead();
        int seen = x;
        return lock.validate(stamp) ? seen : -1;
    }

    public static class MendedFinal {
        record Point(int x) {}

        public static void main(String[] args) {
            AtomicReference<Point> shared = new AtomicReference<>();
            new Thread(() -> shared.setOpaque(new Point(1))).start();
            Point seen = shared.getOpaque();
            assert seen == null || seen.x() == 1;
        }
    }

    public static class MendedValidated {
        public static void main(String[] args) {
            new Thread(Blameless::write).start();
            read();
        }
    }

    public static class BrokenReadAfterValidating {
        public static void main(String[] args) {
            new Thread(Blameless::write).start();
            if (lock.validate(lock.tryOptimisticRead())) System.out.print(x);
        }
    }

    public static class BrokenWrittenUnderReadLock {
        public static void main(String[] args) {
            new Thread(() -> { long stamp = lock.readLock(); x = 1; lock.unlockRead(stamp); }).start();
            read();
        }
    }
}
