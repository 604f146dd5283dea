package jdk.internal.misc;

import jfence.internal.Vm;

/** There is no archive of classes. */
final class CDSPatch {
    static void initialiseClass() {}
    static void initializeFromArchive(Class<?> type) {}
    static boolean needsClassInitBarrier0(Class<?> type) { return false; }

    /** It fixes the order of {@code Set.of} and {@code Map.of}, which would otherwise come from the clock. */
    static long getRandomSeedForDumping() {
        return Vm.isExploring() ? 1 : 0;
    }
}
