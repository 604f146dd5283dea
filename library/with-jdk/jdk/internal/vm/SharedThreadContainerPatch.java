package jdk.internal.vm;

import jfence.internal.Any;
import jfence.internal.Types;
import jfence.internal.Vm;

/** Containers serve only thread dumps. */
final class SharedThreadContainerPatch {
    static Object create(Any parent, String name) {
        return Vm.allocate(Types.named("jdk.internal.vm.SharedThreadContainer"));
    }

    static void close(Any self) {}

    static void start(Any self, Thread thread) {
        thread.start();
    }
}
