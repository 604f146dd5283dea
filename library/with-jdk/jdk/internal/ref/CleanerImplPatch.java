package jdk.internal.ref;

import jfence.internal.Any;

final class CleanerImplPatch {
    /** Its thread would only wait. */
    static void start(CleanerImpl self, Any cleaner, Any threads) {}
}
