package jdk.internal.ref;

import jfence.internal.Any;
import jfence.internal.Vm;

final class CleanerImplPatch {
    /** The model checker clears no reference, so there the thread would only wait. */
    static void start(CleanerImpl self, Any cleaner, Any threads) {
        if (Vm.isExploring()) return;
        new CleanerImpl.CleanerCleanable((java.lang.ref.Cleaner) (Object) cleaner);
        Thread thread = new Thread(self, "Cleaner");
        thread.setDaemon(true);
        thread.start();
    }
}
