package java.lang;

import jfence.internal.Invoker;
import jfence.internal.Types;
import jfence.internal.Vm;

final class RuntimePatch {
    static void runFinalization(Runtime self) {}

    static void load(Runtime self, String path) {
        SystemPatch.load(path);
    }

    static void loadLibrary(Runtime self, String name) {
        SystemPatch.loadLibrary(name);
    }

    static void gc(Runtime self) {
        SystemPatch.gc();
    }

    static Object version() throws Throwable {
        Class<?> type = Types.named("java.lang.Runtime$Version");
        return Invoker.of(type, Vm.findMember(type, "parse", 0), true)
                .invoke(null, new Object[] {Vm.property("java.version")});
    }
}
