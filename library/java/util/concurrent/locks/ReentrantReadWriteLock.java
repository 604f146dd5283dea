package java.util.concurrent.locks;

import java.io.Serializable;
import java.util.Collection;
import java.util.concurrent.TimeUnit;

/** A lock for many readers or one writer, each of whom may take it again. */
public class ReentrantReadWriteLock implements ReadWriteLock, Serializable {
    /** The state's low half counts write holds, and its high half read holds. */
    private static final class Holds extends AbstractQueuedSynchronizer {
        static final int MOST = 0xffff, READER = MOST + 1;
        final boolean fair;

        Holds(boolean fair) {
            this.fair = fair;
        }

        int writes() {
            return getState() & MOST;
        }

        int reads() {
            return getState() >>> 16;
        }

        Thread writer() {
            return writes() == 0 ? null : getExclusiveOwnerThread();
        }

        protected boolean isHeldExclusively() {
            return getExclusiveOwnerThread() == Thread.currentThread();
        }

        protected boolean tryAcquire(int count) {
            return (!fair || isHeldExclusively() || !hasQueuedPredecessors()) && bargeToWrite(count);
        }

        boolean bargeToWrite(int count) {
            if (compareAndSetState(0, count)) {
                setExclusiveOwnerThread(Thread.currentThread());
                return true;
            }
            if (!isHeldExclusively()) return false;
            if (writes() == MOST) throw new Error("Maximum lock count exceeded");
            setStateOpaque(getState() + count);
            return true;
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
            if (defers && !isHeldExclusively() && ReadHolds.ofCurrentThread().count(this) == 0) return -1;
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

    /** The lock that readers share. */
    public static class ReadLock implements Lock, Serializable {
        private final Holds holds;

        protected ReadLock(ReentrantReadWriteLock lock) {
            holds = lock.holds;
        }

        public void lock() {
            holds.acquireShared(1);
        }

        public void lockInterruptibly() throws InterruptedException {
            holds.acquireSharedInterruptibly(1);
        }

        public boolean tryLock() {
            return holds.bargeToRead();
        }

        public boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
            return holds.tryAcquireSharedNanos(1, unit.toNanos(time));
        }

        public void unlock() {
            holds.releaseShared(1);
        }

        public Condition newCondition() {
            throw new UnsupportedOperationException();
        }

        public String toString() {
            return super.toString() + "[Read locks = " + holds.reads() + "]";
        }
    }

    /** The lock that a writer holds alone. */
    public static class WriteLock implements Lock, Serializable {
        private final Holds holds;

        protected WriteLock(ReentrantReadWriteLock lock) {
            holds = lock.holds;
        }

        public void lock() {
            holds.acquire(1);
        }

        public void lockInterruptibly() throws InterruptedException {
            holds.acquireInterruptibly(1);
        }

        public boolean tryLock() {
            return holds.bargeToWrite(1);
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

        public boolean isHeldByCurrentThread() {
            return holds.isHeldExclusively();
        }

        public int getHoldCount() {
            return holds.isHeldExclusively() ? holds.writes() : 0;
        }

        public String toString() {
            return super.toString() + ReentrantLock.describe(holds.writer());
        }
    }

    private final Holds holds;
    private final ReadLock readLock;
    private final WriteLock writeLock;

    public ReentrantReadWriteLock() {
        this(false);
    }

    public ReentrantReadWriteLock(boolean fair) {
        holds = new Holds(fair);
        readLock = new ReadLock(this);
        writeLock = new WriteLock(this);
    }

    public ReadLock readLock() {
        return readLock;
    }

    public WriteLock writeLock() {
        return writeLock;
    }

    public final boolean isFair() {
        return holds.fair;
    }

    protected Thread getOwner() {
        return holds.writer();
    }

    public int getReadLockCount() {
        return holds.reads();
    }

    public int getReadHoldCount() {
        return ReadHolds.ofCurrentThread().count(holds);
    }

    public boolean isWriteLocked() {
        return holds.writes() != 0;
    }

    public boolean isWriteLockedByCurrentThread() {
        return holds.isHeldExclusively();
    }

    public int getWriteHoldCount() {
        return writeLock.getHoldCount();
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

    public String toString() {
        return super.toString() + "[Write locks = " + holds.writes() + ", Read locks = " + holds.reads() + "]";
    }
}
