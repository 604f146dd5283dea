import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

public class PointStamped {
    private double x, y;
    private final StampedLock sl = new StampedLock();

    void move(double dx, double dy) {
        long stamp = sl.writeLock();
        try {
            x += dx;
            y += dy;
        } finally {
            sl.unlockWrite(stamp);
        }
    }

    double skew() {
        long stamp = sl.tryOptimisticRead();
        try {
            for (;; stamp = sl.readLock()) {
                if (stamp == 0L) continue;
                double a = x, b = y;
                if (sl.validate(stamp)) return a - b;
            }
        } finally {
            if (StampedLock.isReadLockStamp(stamp)) sl.unlockRead(stamp);
        }
    }

    void resetIfFar() {
        long stamp = sl.readLock();
        try {
            while (x > 1e9) {
                long ws = sl.tryConvertToWriteLock(stamp);
                if (ws != 0L) {
                    stamp = ws;
                    x = y = 0;
                } else {
                    sl.unlockRead(stamp);
                    stamp = sl.writeLock();
                }
            }
        } finally {
            sl.unlock(stamp);
        }
    }

    public static void main(String[] args) throws Exception {
        var p = new PointStamped();
        DoubleAdder skew = new DoubleAdder();
        ExecutorService pool = Executors.newFixedThreadPool(4);
        List<Callable<Object>> jobs = new ArrayList<>();
        for (int i = 0; i < 4; i++)
            jobs.add(Executors.callable(() -> {
                for (int k = 0; k < 2000; k++) {
                    p.move(1, 1);
                    skew.add(p.skew());
                    p.resetIfFar();
                }
            }));
        pool.invokeAll(jobs);
        pool.shutdown();
        System.out.println(p.x + " " + skew);
        p.move(2e9, 0);
        p.resetIfFar();
        System.out.println(p.x + " " + p.sl.isWriteLocked());
        long w = p.sl.writeLock();
        System.out.println(p.sl.tryOptimisticRead() + " " + p.sl.tryReadLock());
        long r = p.sl.tryConvertToReadLock(w);
        System.out.println(p.sl.getReadLockCount() + " " + p.sl.validate(w) + " "
                + p.sl.validate(p.sl.tryConvertToOptimisticRead(r)) + " " + p.sl.isReadLocked());
    }
}
