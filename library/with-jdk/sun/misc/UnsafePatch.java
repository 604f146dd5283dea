package sun.misc;

final class UnsafePatch {
    /** It would warn that the method is deprecated. */
    static void beforeMemoryAccess() {}
}
