package java.util.concurrent;

import java.io.Serializable;
import java.util.Collection;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;

/** A count of permits, for which threads wait. */
public class Semaphore implements Serializable {
    private static final class Permits extends AbstractQueuedSynchronizer {
        final boolean fair;

        Permits(int count, boolean fair) {
            this.fair = fair;
            setState(count);
        }

        int get() {
            return getState();
        }

        protected int tryAcquireShared(int count) {
            return fair && hasQueuedPredecessors() || !barge(count) ? -1 : 1;
        }

        boolean barge(int count) {
            while (true) {
                int free = getState();
                if (free < count) return false;
                if (compareAndSetState(free, free - count)) return true;
            }
        }

        protected boolean tryReleaseShared(int count) {
            while (true) {
                int free = getState();
                if ((long) free + count != free + count)
                    throw new Error(count > 0 ? "Maximum permit count exceeded" : "Permit count underflow");
                if (compareAndSetState(free, free + count)) return count >= 0;
            }
        }

        int drain() {
            while (true) {
                int free = getState();
                if (compareAndSetState(free, 0)) return free;
            }
        }
    }

    private final Permits permits;

    public Semaphore(int count) {
        this(count, false);
    }

    public Semaphore(int count, boolean fair) {
        permits = new Permits(count, fair);
    }

    private static int checked(int count) {
        if (count < 0) throw new IllegalArgumentException();
        return count;
    }

    public void acquire() throws InterruptedException {
        permits.acquireSharedInterruptibly(1);
    }

    public void acquire(int count) throws InterruptedException {
        permits.acquireSharedInterruptibly(checked(count));
    }

    public void acquireUninterruptibly() {
        permits.acquireShared(1);
    }

    public void acquireUninterruptibly(int count) {
        permits.acquireShared(checked(count));
    }

    public boolean tryAcquire() {
        return permits.barge(1);
    }

    public boolean tryAcquire(int count) {
        return permits.barge(checked(count));
    }

    public boolean tryAcquire(long time, TimeUnit unit) throws InterruptedException {
        return permits.tryAcquireSharedNanos(1, unit.toNanos(time));
    }

    public boolean tryAcquire(int count, long time, TimeUnit unit) throws InterruptedException {
        return permits.tryAcquireSharedNanos(checked(count), unit.toNanos(time));
    }

    public void release() {
        permits.releaseShared(1);
    }

    public void release(int count) {
        permits.releaseShared(checked(count));
    }

    public int availablePermits() {
        return permits.get();
    }

    public int drainPermits() {
        return permits.drain();
    }

    protected void reducePermits(int count) {
        permits.releaseShared(-checked(count));
    }

    public boolean isFair() {
        return permits.fair;
    }

    public final boolean hasQueuedThreads() {
        return permits.hasQueuedThreads();
    }

    public final int getQueueLength() {
        return permits.getQueueLength();
    }

    protected Collection<Thread> getQueuedThreads() {
        return permits.getQueuedThreads();
    }

    public String toString() {
        return super.toString() + "[Permits = " + permits.get() + "]";
    }
}
