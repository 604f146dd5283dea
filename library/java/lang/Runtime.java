package java.lang;

import jfence.internal.Vm;

/** The running process. */
public class Runtime {
    private static final class Instance {
        static final Runtime VALUE = new Runtime();
    }

    /** Null until a hook is added, so that most programs end without loading more code. */
    private static volatile ShutdownHooks hooks;

    private Runtime() {}

    public static Runtime getRuntime() {
        return Instance.VALUE;
    }

    public int availableProcessors() {
        return Vm.availableProcessors();
    }

    public long maxMemory() {
        return Vm.maxMemory();
    }

    public long totalMemory() {
        return Vm.maxMemory();
    }

    public long freeMemory() {
        return Vm.maxMemory() - Vm.usedMemory();
    }

    public void gc() {
        Vm.collect();
    }

    public void exit(int status) {
        runShutdownHooks();
        Vm.exit(status);
    }

    public void halt(int status) {
        Vm.exit(status);
    }

    public void addShutdownHook(Thread hook) {
        hooks().add(hook);
    }

    public boolean removeShutdownHook(Thread hook) {
        return hooks().remove(hook);
    }

    private static synchronized ShutdownHooks hooks() {
        if (hooks == null) hooks = new ShutdownHooks();
        return hooks;
    }

    /** For the machine. */
    public static void runShutdownHooks() {
        ShutdownHooks added = hooks;
        if (added != null) added.run();
    }
}
