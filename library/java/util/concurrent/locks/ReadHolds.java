package java.util.concurrent.locks;

import jfence.internal.ArrayCopy;

/** The read locks that one thread holds, once for each hold. Only that thread touches it. */
public final class ReadHolds {
    private Object[] locks = new Object[4];
    private int size;

    private ReadHolds() {}

    static ReadHolds ofCurrentThread() {
        Thread thread = Thread.currentThread();
        if (thread.jfenceReadHolds == null) thread.jfenceReadHolds = new ReadHolds();
        return thread.jfenceReadHolds;
    }

    void add(Object lock) {
        if (size == locks.length) locks = ArrayCopy.resized(locks, size, size * 2);
        locks[size++] = lock;
    }

    boolean remove(Object lock) {
        for (int i = size - 1; i >= 0; i--) {
            if (locks[i] == lock) {
                locks[i] = locks[--size];
                locks[size] = null;
                return true;
            }
        }
        return false;
    }

    int count(Object lock) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            if (locks[i] == lock) count++;
        }
        return count;
    }
}
