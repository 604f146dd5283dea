package java.lang;

import java.io.InputStream;
import java.io.PrintStream;
import java.util.Objects;
import jfence.internal.ArrayCopy;
import jfence.internal.Vm;

/** The standard streams, clocks and other services of the process. */
public final class System {
    public static final InputStream in = new StandardInput();
    public static final PrintStream out = new PrintStream(1);
    public static final PrintStream err = new PrintStream(2);

    private System() {}

    public static long nanoTime() {
        return Vm.nanoTime();
    }

    public static long currentTimeMillis() {
        return Vm.currentTimeMillis();
    }

    public static int identityHashCode(Object object) {
        return object == null ? 0 : Vm.identityHashCode(object);
    }

    public static String lineSeparator() {
        return "\n";
    }

    public static void exit(int status) {
        Runtime.runShutdownHooks();
        Vm.exit(status);
    }

    public static void gc() {
        Vm.collect();
    }

    public static String getenv(String name) {
        return Vm.environment(Objects.requireNonNull(name));
    }

    public static String getProperty(String key) {
        return SystemProperties.get(key);
    }

    public static String getProperty(String key, String fallback) {
        String value = getProperty(key);
        return value != null ? value : fallback;
    }

    public static String setProperty(String key, String value) {
        return SystemProperties.set(key, Objects.requireNonNull(value));
    }

    public static String clearProperty(String key) {
        return SystemProperties.set(key, null);
    }

    public static void arraycopy(Object from, int fromIndex, Object to, int toIndex, int count) {
        ArrayCopy.copy(from, fromIndex, to, toIndex, count);
    }
}
