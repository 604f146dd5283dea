package java.util.concurrent;

import java.util.concurrent.locks.AbstractQueuedSynchronizer;

/** A gate that opens for good when a count reaches zero. */
public class CountDownLatch {
    private static final class Count extends AbstractQueuedSynchronizer {
        Count(int count) {
            setState(count);
        }

        int get() {
            return getState();
        }

        protected int tryAcquireShared(int unused) {
            return getState() == 0 ? 1 : -1;
        }

        protected boolean tryReleaseShared(int unused) {
            while (true) {
                int count = getState();
                if (count == 0) return false;
                if (compareAndSetState(count, count - 1)) return count == 1;
            }
        }
    }

    private final Count count;

    public CountDownLatch(int count) {
        if (count < 0) throw new IllegalArgumentException("count < 0");
        this.count = new Count(count);
    }

    public void await() throws InterruptedException {
        count.acquireSharedInterruptibly(1);
    }

    public boolean await(long time, TimeUnit unit) throws InterruptedException {
        return count.tryAcquireSharedNanos(1, unit.toNanos(time));
    }

    public void countDown() {
        count.releaseShared(1);
    }

    public long getCount() {
        return count.get();
    }

    public String toString() {
        return super.toString() + "[Count = " + count.get() + "]";
    }
}
