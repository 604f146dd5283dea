package java.util.concurrent;

import java.util.concurrent.locks.AbstractQueuedSynchronizer;

/** The count of a {@link CountDownLatch}. */
final class Count extends AbstractQueuedSynchronizer {
    Count(Object place, int count) {
        setState(count);
    }

    int get() {
        return getState();
    }

    protected int tryAcquireShared(int unused) {
        return getState() == 0 ? 1 : -1;
    }

    protected boolean tryReleaseShared(int unused) {
        while (true) {
            int count = getState();
            if (count == 0) return false;
            if (compareAndSetState(count, count - 1)) return count == 1;
        }
    }
}
