package java.lang;

import java.io.InputStream;
import java.io.PrintStream;
import java.util.Properties;
import jdk.internal.misc.Unsafe;
import jfence.internal.Vm;

final class SystemPatch {
    static SecurityManager getSecurityManager() {
        return null;
    }

    static boolean allowSecurityManager() {
        return false;
    }

    static Properties getProperties() {
        return SystemProperties.ALL;
    }

    static java.io.Console console() {
        return null;
    }

    static void runFinalization() {}

    static void setIn(InputStream stream) {
        setStream("in", stream);
    }

    static void setOut(PrintStream stream) {
        setStream("out", stream);
    }

    static void setErr(PrintStream stream) {
        setStream("err", stream);
    }

    private static void setStream(String name, Object stream) {
        Unsafe.getUnsafe().putReference(null, Vm.fieldOffset(System.class, name), stream);
    }

    static void gc() {
        Vm.collect();
        if (!Vm.isExploring()) java.lang.ref.ReferencePatch.enqueueCleared();
    }

    static void setProperties(Properties properties) {
        if (properties == null || properties == SystemProperties.ALL) return;
        SystemProperties.ALL.clear();
        SystemProperties.ALL.putAll(properties);
    }

    /** The JDK's own classes go on until they call a native method. */
    static void loadLibrary(String name) {
        if (!Vm.isPlatform(Vm.callerClass(1)))
            throw new UnsatisfiedLinkError("jfence loads no native code, such as " + name);
    }

    static void load(String path) {
        loadLibrary(path);
    }

    static String mapLibraryName(String name) {
        return "lib" + name + ".so";
    }
}
