package java.util.concurrent.locks;

import java.io.Serializable;
import java.util.Collection;
import java.util.concurrent.TimeUnit;

/** A lock that its holder may take again. */
public class ReentrantLock implements Lock, Serializable {
    private final Holds holds;

    public ReentrantLock() {
        holds = new Holds(this, false);
    }

    public ReentrantLock(boolean fair) {
        holds = new Holds(this, fair);
    }

    public void lock() {
        holds.acquire(1);
    }

    public void lockInterruptibly() throws InterruptedException {
        holds.acquireInterruptibly(1);
    }

    public boolean tryLock() {
        return holds.tryLock();
    }

    public boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
        return holds.tryAcquireNanos(1, unit.toNanos(time));
    }

    public void unlock() {
        holds.release(1);
    }

    public Condition newCondition() {
        return holds.newCondition();
    }

    public int getHoldCount() {
        return holds.ownWrites();
    }

    public boolean isHeldByCurrentThread() {
        return holds.isHeldExclusively();
    }

    public boolean isLocked() {
        return holds.isLocked();
    }

    public final boolean isFair() {
        return holds.fair;
    }

    protected Thread getOwner() {
        return holds.owner();
    }

    public final boolean hasQueuedThreads() {
        return holds.hasQueuedThreads();
    }

    public final boolean hasQueuedThread(Thread thread) {
        return holds.isQueued(thread);
    }

    public final int getQueueLength() {
        return holds.getQueueLength();
    }

    protected Collection<Thread> getQueuedThreads() {
        return holds.getQueuedThreads();
    }

    public boolean hasWaiters(Condition condition) {
        return !holds.waitingOn(condition).isEmpty();
    }

    public int getWaitQueueLength(Condition condition) {
        return holds.waitingOn(condition).size();
    }

    protected Collection<Thread> getWaitingThreads(Condition condition) {
        return holds.waitingOn(condition);
    }

    public String toString() {
        Thread owner = holds.owner();
        return super.toString() + (owner == null ? "[Unlocked]" : "[Locked by thread " + owner.getName() + "]");
    }
}
