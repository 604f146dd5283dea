package jdk.internal.vm;

final class ContinuationSupportPatch {
    static boolean isSupported0() {
        return false;
    }
}
