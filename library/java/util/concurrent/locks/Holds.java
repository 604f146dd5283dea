package java.util.concurrent.locks;

import java.util.Collection;

/** The state of a {@link ReentrantLock}, which counts its owner's holds. */
class Holds extends AbstractQueuedSynchronizer {
    final boolean fair;

    Holds(Object place, boolean fair) {
        this.fair = fair;
    }

    protected boolean tryAcquire(int count) {
        return (!fair || isHeldExclusively() || !hasQueuedPredecessors()) && barge(count);
    }

    /** It only reads, if another thread has the lock. */
    final boolean tryLock() {
        return (getState() == 0 || isHeldExclusively()) && barge(1);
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

    /** How many times the owner holds it. */
    int writes() {
        return getState();
    }

    final int ownWrites() {
        return isHeldExclusively() ? writes() : 0;
    }

    final boolean isLocked() {
        return writes() != 0;
    }

    final Thread owner() {
        return isLocked() ? getExclusiveOwnerThread() : null;
    }

    final Condition newCondition() {
        return new ConditionObject();
    }

    final Collection<Thread> waitingOn(Condition condition) {
        return own(condition).getWaitingThreads();
    }
}
