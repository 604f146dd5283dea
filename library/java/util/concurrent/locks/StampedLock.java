package java.util.concurrent.locks;

import java.io.Serializable;
import java.lang.invoke.VarHandle;
import java.util.concurrent.TimeUnit;
import jfence.internal.Handles;

/**
 * A read-write lock that is also a sequence lock, so that a reader may take nothing and validate later.
 *
 * <p>One long holds the number of readers, the writer's bit, and above them a version. Adding the
 * writer's bit a second time clears it and carries into the version. A stamp is a copy of that long.
 */
public class StampedLock implements Serializable {
    private static final long WRITER = 1L << 20, READERS = WRITER - 1, HELD = WRITER | READERS;
    /** Set in every state, so that no stamp is zero. The version would need 2^42 writes to reach it. */
    private static final long VALID = Long.MIN_VALUE;

    private static final VarHandle STATE = Handles.field(StampedLock.class, "state", long.class);

    private volatile long state = VALID;
    private final Blocking blocking = new Blocking();

    /** Lends its queue. Its own state is unused. */
    private final class Blocking extends AbstractQueuedSynchronizer {
        protected boolean tryAcquire(int unused) {
            return tryWriteLock() != 0;
        }

        protected int tryAcquireShared(int unused) {
            return tryReadLock() != 0 ? 1 : -1;
        }
    }

    public StampedLock() {}

    public long tryWriteLock() {
        long seen = state;
        return (seen & HELD) != 0 ? 0 : tryWriteFrom(seen);
    }

    private long tryWriteFrom(long expected) {
        long next = expected & ~READERS | WRITER;
        if (!STATE.compareAndSet(this, expected, next)) return 0;
        // An optimistic reader that sees one of the writer's plain stores must also see its bit.
        VarHandle.storeStoreFence();
        return next;
    }

    public long tryReadLock() {
        while (true) {
            long seen = state;
            if ((seen & WRITER) != 0) return 0;
            if ((seen & READERS) == READERS) throw new Error("Maximum lock count exceeded");
            if (STATE.compareAndSet(this, seen, seen + 1)) return seen & ~READERS | 1;
        }
    }

    /** Opaque: the caller holds the lock, so the version and the writer's bit stand still. */
    private long heldStamp(long mode) {
        return (long) STATE.getOpaque(this) & ~HELD | mode;
    }

    public long writeLock() {
        blocking.acquire(0);
        return heldStamp(WRITER);
    }

    public long readLock() {
        blocking.acquireShared(0);
        return heldStamp(1);
    }

    public long writeLockInterruptibly() throws InterruptedException {
        blocking.acquireInterruptibly(0);
        return heldStamp(WRITER);
    }

    public long readLockInterruptibly() throws InterruptedException {
        blocking.acquireSharedInterruptibly(0);
        return heldStamp(1);
    }

    public long tryWriteLock(long time, TimeUnit unit) throws InterruptedException {
        return blocking.tryAcquireNanos(0, unit.toNanos(time)) ? heldStamp(WRITER) : 0;
    }

    public long tryReadLock(long time, TimeUnit unit) throws InterruptedException {
        return blocking.tryAcquireSharedNanos(0, unit.toNanos(time)) ? heldStamp(1) : 0;
    }

    public long tryOptimisticRead() {
        long seen = state;
        return (seen & WRITER) != 0 ? 0 : seen & ~READERS;
    }

    public boolean validate(long stamp) {
        // The caller's plain loads come before this one. A volatile load alone would let them sink below it.
        VarHandle.acquireFence();
        return sameVersion(stamp, state);
    }

    private static boolean sameVersion(long a, long b) {
        return ((a ^ b) & ~READERS) == 0;
    }

    /** Leaves {@code readers} read holds in place of the write hold. */
    private boolean leaveWrite(long stamp, int readers) {
        if (!isWriteLockStamp(stamp) || !STATE.compareAndSet(this, stamp, stamp + WRITER + readers)) return false;
        blocking.queue.wakeFirst();
        return true;
    }

    private boolean leaveRead(long stamp) {
        while (true) {
            long seen = state;
            if (!isReadLockStamp(stamp) || !sameVersion(stamp, seen) || !isReadLockStamp(seen)) return false;
            if (STATE.compareAndSet(this, seen, seen - 1)) {
                if ((seen & READERS) == 1) blocking.queue.wakeFirst();
                return true;
            }
        }
    }

    public void unlockWrite(long stamp) {
        if (!leaveWrite(stamp, 0)) throw new IllegalMonitorStateException();
    }

    public void unlockRead(long stamp) {
        if (!leaveRead(stamp)) throw new IllegalMonitorStateException();
    }

    public void unlock(long stamp) {
        if (isWriteLockStamp(stamp))
            unlockWrite(stamp);
        else
            unlockRead(stamp);
    }

    public boolean tryUnlockWrite() {
        return leaveWrite(state, 0);
    }

    public boolean tryUnlockRead() {
        return leaveRead(state);
    }

    public long tryConvertToWriteLock(long stamp) {
        if (isWriteLockStamp(stamp)) return state == stamp ? stamp : 0;
        // An optimistic stamp is the state with no reader, and a read stamp the state with just one.
        return stamp == 0 ? 0 : tryWriteFrom(stamp);
    }

    public long tryConvertToReadLock(long stamp) {
        if (isWriteLockStamp(stamp)) return leaveWrite(stamp, 1) ? stamp + WRITER + 1 : 0;
        while (true) {
            long seen = state;
            if (!sameVersion(stamp, seen)) return 0;
            if (isReadLockStamp(stamp)) return isReadLockStamp(seen) ? stamp : 0;
            if (STATE.compareAndSet(this, seen, seen + 1)) return stamp + 1;
        }
    }

    public long tryConvertToOptimisticRead(long stamp) {
        if (isWriteLockStamp(stamp)) return leaveWrite(stamp, 0) ? stamp + WRITER : 0;
        if (isReadLockStamp(stamp)) return leaveRead(stamp) ? stamp & ~READERS : 0;
        return validate(stamp) ? stamp : 0;
    }

    public boolean isWriteLocked() {
        return isWriteLockStamp(state);
    }

    public boolean isReadLocked() {
        return isReadLockStamp(state);
    }

    public int getReadLockCount() {
        return (int) (state & READERS);
    }

    public static boolean isWriteLockStamp(long stamp) {
        return (stamp & WRITER) != 0;
    }

    public static boolean isReadLockStamp(long stamp) {
        return (stamp & READERS) != 0;
    }

    public static boolean isLockStamp(long stamp) {
        return (stamp & HELD) != 0;
    }

    public static boolean isOptimisticReadStamp(long stamp) {
        return stamp != 0 && !isLockStamp(stamp);
    }

    public Lock asReadLock() {
        return new View(false);
    }

    public Lock asWriteLock() {
        return new View(true);
    }

    public ReadWriteLock asReadWriteLock() {
        return new ReadWriteLock() {
            public Lock readLock() {
                return asReadLock();
            }
            public Lock writeLock() {
                return asWriteLock();
            }
        };
    }

    public String toString() {
        long seen = state;
        return super.toString()
                + (isWriteLockStamp(seen)               ? "[Write-locked]"
                                : isReadLockStamp(seen) ? "[Read-locks:" + (seen & READERS) + "]"
                                                        : "[Unlocked]");
    }

    private final class View implements Lock {
        private final boolean writes;

        View(boolean writes) {
            this.writes = writes;
        }

        public void lock() {
            if (writes)
                writeLock();
            else
                readLock();
        }

        public void lockInterruptibly() throws InterruptedException {
            if (writes)
                writeLockInterruptibly();
            else
                readLockInterruptibly();
        }

        public boolean tryLock() {
            return (writes ? tryWriteLock() : tryReadLock()) != 0;
        }

        public boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
            return (writes ? tryWriteLock(time, unit) : tryReadLock(time, unit)) != 0;
        }

        public void unlock() {
            if (!(writes ? tryUnlockWrite() : tryUnlockRead())) throw new IllegalMonitorStateException();
        }

        public Condition newCondition() {
            throw new UnsupportedOperationException();
        }
    }
}
