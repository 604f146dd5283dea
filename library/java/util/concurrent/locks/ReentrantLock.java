package java.util.concurrent.locks;

import java.io.Serializable;
import java.util.Collection;
import java.util.concurrent.TimeUnit;

/** A lock that its holder may take again. */
public class ReentrantLock implements Lock, Serializable {
    /** The state counts the owner's holds. */
    private static final class Holds extends AbstractQueuedSynchronizer {
        final boolean fair;

        Holds(boolean fair) {
            this.fair = fair;
        }

        protected boolean tryAcquire(int count) {
            return (!fair || isHeldExclusively() || !hasQueuedPredecessors()) && barge(count);
        }

        boolean barge(int count) {
            if (compareAndSetState(0, count)) {
                setExclusiveOwnerThread(Thread.currentThread());
                return true;
            }
            if (!isHeldExclusively()) return false;
            int holds = getState() + count;
            if (holds < 0) throw new Error("Maximum lock count exceeded");
            setStateOpaque(holds);
            return true;
        }

        protected boolean tryRelease(int count) {
            if (!isHeldExclusively()) throw new IllegalMonitorStateException();
            int holds = getState() - count;
            if (holds != 0) {
                setStateOpaque(holds);
                return false;
            }
            setExclusiveOwnerThread(null);
            setState(0);
            return true;
        }

        protected boolean isHeldExclusively() {
            return getExclusiveOwnerThread() == Thread.currentThread();
        }
    }

    private final Holds holds;

    public ReentrantLock() {
        holds = new Holds(false);
    }

    public ReentrantLock(boolean fair) {
        holds = new Holds(fair);
    }

    public void lock() {
        holds.acquire(1);
    }

    public void lockInterruptibly() throws InterruptedException {
        holds.acquireInterruptibly(1);
    }

    public boolean tryLock() {
        return holds.barge(1);
    }

    public boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
        return holds.tryAcquireNanos(1, unit.toNanos(time));
    }

    public void unlock() {
        holds.release(1);
    }

    public Condition newCondition() {
        return holds.new ConditionObject();
    }

    public int getHoldCount() {
        return holds.isHeldExclusively() ? holds.getState() : 0;
    }

    public boolean isHeldByCurrentThread() {
        return holds.isHeldExclusively();
    }

    public boolean isLocked() {
        return holds.getState() != 0;
    }

    public final boolean isFair() {
        return holds.fair;
    }

    protected Thread getOwner() {
        return isLocked() ? holds.getExclusiveOwnerThread() : null;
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
        return holds.own(condition).hasWaiters();
    }

    public int getWaitQueueLength(Condition condition) {
        return holds.own(condition).getWaitQueueLength();
    }

    protected Collection<Thread> getWaitingThreads(Condition condition) {
        return holds.own(condition).getWaitingThreads();
    }

    public String toString() {
        return super.toString() + describe(getOwner());
    }

    static String describe(Thread owner) {
        return owner == null ? "[Unlocked]" : "[Locked by thread " + owner.getName() + "]";
    }
}
