package java.util.concurrent;

import jfence.internal.Vm;

/** Seeds a thread with no shared counter, whose updates would order the threads that draw numbers. */
final class ThreadLocalRandomPatch {
    static void localInit() {
        Thread thread = Thread.currentThread();
        ThreadLocalRandom.U.putInt(thread, ThreadLocalRandom.PROBE, (int) thread.getId() * 0x9E3779B9 | 1 << 30);
    }

    static ThreadLocalRandom current() {
        Thread thread = Thread.currentThread();
        if (ThreadLocalRandom.getProbe() == 0) localInit();
        if (ThreadLocalRandom.U.getLong(thread, ThreadLocalRandom.SEED) == 0)
            ThreadLocalRandom.U.putLong(thread, ThreadLocalRandom.SEED, Vm.randomSeed());
        return ThreadLocalRandom.instance;
    }
}
