package java.util.concurrent.locks;

/** The state of a {@link ReentrantReadWriteLock}. Its low half counts write holds, and its high half read holds. */
final class SharedHolds extends Holds {
    static final int MOST = 0xffff, READER = MOST + 1;

    SharedHolds(Object place, boolean fair) {
        super(place, fair);
    }

    int writes() {
        return getState() & MOST;
    }

    int reads() {
        return getState() >>> 16;
    }

    int ownReads() {
        return ReadHolds.ofCurrentThread().count(this);
    }

    boolean barge(int count) {
        if (isHeldExclusively() && writes() == MOST) throw new Error("Maximum lock count exceeded");
        return super.barge(count);
    }

    protected boolean tryRelease(int count) {
        if (!isHeldExclusively()) throw new IllegalMonitorStateException();
        int next = getState() - count;
        boolean free = (next & MOST) == 0;
        if (free) setExclusiveOwnerThread(null);
        setState(next);
        return free;
    }

    protected int tryAcquireShared(int unused) {
        // New readers let a waiting writer go first, or it could starve. A holder must not: that would deadlock.
        boolean defers = fair ? hasQueuedPredecessors() : queue.isFirstExclusive();
        if (defers && !isHeldExclusively() && ownReads() == 0) return -1;
        return bargeToRead() ? 1 : -1;
    }

    boolean bargeToRead() {
        while (true) {
            int state = getState();
            if ((state & MOST) != 0 && !isHeldExclusively()) return false;
            if (state >>> 16 == MOST) throw new Error("Maximum lock count exceeded");
            if (compareAndSetState(state, state + READER)) {
                ReadHolds.ofCurrentThread().add(this);
                return true;
            }
        }
    }

    protected boolean tryReleaseShared(int unused) {
        if (!ReadHolds.ofCurrentThread().remove(this))
            throw new IllegalMonitorStateException("attempt to unlock read lock, not locked by current thread");
        return getAndAddState(-READER) == READER;
    }
}
