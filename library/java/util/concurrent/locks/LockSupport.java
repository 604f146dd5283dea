package java.util.concurrent.locks;

import java.lang.invoke.VarHandle;
import java.util.concurrent.TimeUnit;
import jfence.internal.Vm;

/** Each thread's permit: {@code unpark} gives it, and {@code park} takes it or waits. */
public class LockSupport {
    private LockSupport() {}

    public static void unpark(Thread thread) {
        if (thread != null) Vm.unpark(thread);
    }

    public static void park() {
        Vm.park(Vm.FOREVER);
    }

    public static void parkNanos(long nanos) {
        if (nanos > 0) Vm.park(nanos);
    }

    public static void parkUntil(long epochMillis) {
        long now = Vm.currentTimeMillis();
        if (epochMillis > now) Vm.park(TimeUnit.MILLISECONDS.toNanos(epochMillis - now));
    }

    public static void park(Object blocker) {
        setCurrentBlocker(blocker);
        park();
        setCurrentBlocker(null);
    }

    public static void parkNanos(Object blocker, long nanos) {
        setCurrentBlocker(blocker);
        parkNanos(nanos);
        setCurrentBlocker(null);
    }

    public static void parkUntil(Object blocker, long epochMillis) {
        setCurrentBlocker(blocker);
        parkUntil(epochMillis);
        setCurrentBlocker(null);
    }

    public static void setCurrentBlocker(Object blocker) {
        Vm.currentThread().jfenceBlocker = blocker;
    }

    /** Only a hint. The fence keeps a loop that polls it from reading it just once. */
    public static Object getBlocker(Thread thread) {
        VarHandle.acquireFence();
        return thread.jfenceBlocker;
    }
}
