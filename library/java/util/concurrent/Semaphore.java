package java.util.concurrent;

import java.io.Serializable;
import java.util.Collection;

/** A count of permits, for which threads wait. */
public class Semaphore implements Serializable {
    private final Permits permits;

    public Semaphore(int count) {
        this(count, false);
    }

    public Semaphore(int count, boolean fair) {
        permits = new Permits(this, count, fair);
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
