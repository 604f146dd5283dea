package java.util.concurrent.locks;

import java.io.Serializable;
import java.util.Collection;
import java.util.concurrent.TimeUnit;

/** A lock for many readers or one writer, each of whom may take it again. */
public class ReentrantReadWriteLock implements ReadWriteLock, Serializable {
    /** The lock that readers share. */
    public static class ReadLock implements Lock, Serializable {
        private final SharedHolds holds;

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
        private final SharedHolds holds;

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

        public boolean isHeldByCurrentThread() {
            return holds.isHeldExclusively();
        }

        public int getHoldCount() {
            return holds.ownWrites();
        }

        public String toString() {
            Thread owner = holds.owner();
            return super.toString() + (owner == null ? "[Unlocked]" : "[Locked by thread " + owner.getName() + "]");
        }
    }

    private final SharedHolds holds;
    private final ReadLock readLock;
    private final WriteLock writeLock;

    public ReentrantReadWriteLock() {
        this(false);
    }

    public ReentrantReadWriteLock(boolean fair) {
        holds = new SharedHolds(this, fair);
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
        return holds.owner();
    }

    public int getReadLockCount() {
        return holds.reads();
    }

    public int getReadHoldCount() {
        return holds.ownReads();
    }

    public boolean isWriteLocked() {
        return holds.isLocked();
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
        return !holds.waitingOn(condition).isEmpty();
    }

    public int getWaitQueueLength(Condition condition) {
        return holds.waitingOn(condition).size();
    }

    protected Collection<Thread> getWaitingThreads(Condition condition) {
        return holds.waitingOn(condition);
    }

    protected Collection<Thread> getQueuedWriterThreads() {
        return holds.getExclusiveQueuedThreads();
    }

    protected Collection<Thread> getQueuedReaderThreads() {
        return holds.getSharedQueuedThreads();
    }

    public String toString() {
        return super.toString() + "[Write locks = " + holds.writes() + ", Read locks = " + holds.reads() + "]";
    }
}
