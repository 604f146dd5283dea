package java.util.concurrent;

import java.util.concurrent.locks.AbstractQueuedSynchronizer;

/** The permits of a {@link Semaphore}. */
final class Permits extends AbstractQueuedSynchronizer {
    final boolean fair;

    Permits(Object place, int count, boolean fair) {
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
            if (free != 0 && !compareAndSetState(free, 0)) continue;
            if (free < 0) releaseShared(0);
            return free;
        }
    }
}
