package jdk.internal.util;

final class ArraysSupportPatch {
    /** Compares nothing, and so leaves every element to the caller's own loop, which makes whole accesses. */
    static int vectorizedMismatch(Object one, long start, Object other, long otherStart, int length, int logScale) {
        return ~length;
    }
}
