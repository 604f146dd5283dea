package jfence.internal;

import java.util.concurrent.TimeUnit;

/** When a wait must end. Null stands for never, so that an untimed wait reads no clock. */
public final class Deadline {
    private final long start;
    private final long nanos;

    public Deadline(long nanos) {
        this.nanos = nanos < 0 ? 0 : nanos;
        start = Vm.nanoTime();
    }

    public Deadline(long amount, TimeUnit unit) {
        this(unit.toNanos(amount));
    }

    /** The whole time that was allowed. */
    public long length() {
        return nanos;
    }

    public long remaining() {
        return nanos == 0 ? 0 : nanos - (Vm.nanoTime() - start);
    }

    /** Parks once. Returns false instead if the deadline has passed. */
    public static boolean park(Deadline deadline) {
        if (deadline == null) {
            Vm.park(Vm.FOREVER);
            return true;
        }
        long remaining = deadline.remaining();
        if (remaining <= 0) return false;
        Vm.park(remaining);
        return true;
    }

    public static void checkInterrupt() throws InterruptedException {
        if (Thread.interrupted()) throw new InterruptedException();
    }
}
