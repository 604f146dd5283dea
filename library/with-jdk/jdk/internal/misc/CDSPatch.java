package jdk.internal.misc;

import jfence.internal.Vm;

/** There is no archive of classes. */
final class CDSPatch {
    static void initialiseClass() {}

    static void initializeFromArchive(Class<?> type) {}

    static boolean needsClassInitBarrier0(Class<?> type) {
        return false;
    }

    /** Unless it is 0, it decides the order of {@code Set.of} and {@code Map.of}, in place of the clock. */
    static long getRandomSeedForDumping() {
        return Vm.salt();
    }
}
