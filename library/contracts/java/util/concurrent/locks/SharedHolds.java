package java.util.concurrent.locks;

import jfence.internal.Cell;
import jfence.internal.State;
import jfence.internal.Vm;

/** The contract of a {@link ReentrantReadWriteLock}. Each read hold adds 2 to the number. */
final class SharedHolds extends Holds {
    private static final int READER = 2;

    private final Object readers = new Object();

    SharedHolds(Object place, boolean fair) {
        super(place, fair);
    }

    Object readers() {
        return readers;
    }

    /** Fair or not, a writer that waits holds up new readers. */
    protected boolean keepsQueue() {
        return true;
    }

    protected boolean defers(boolean fair, boolean shared, Object first) {
        return fair || shared && !(first instanceof State);
    }

    protected long pass(long number, int amount, boolean shared) {
        if (!shared) return super.pass(number, amount, false);
        return (number & 1) == 0 || isHeldExclusively() ? number + READER : REFUSED;
    }

    protected String waits(boolean shared) {
        return shared ? "for the read lock of" : "for the write lock of";
    }

    protected int enter(int count, int way, long nanos) {
        if ((way & SHARED) == 0) return super.enter(count, way, nanos);
        int own = ownReads();
        boolean isHolder = own > 0 || isHeldExclusively();
        int ending = waitToPass(1, isHolder ? way | BARGING : way, nanos, Cell.NOTHING, this, readers);
        if (ending == Vm.DONE) Vm.setHolds(readers, own + 1);
        return ending;
    }

    boolean bargeToRead() {
        return enter(1, SHARED | BARGING, 0) == Vm.DONE;
    }

    boolean releaseShared(int unused) {
        int own = ownReads();
        if (own == 0)
            throw new IllegalMonitorStateException("attempt to unlock read lock, not locked by current thread");
        subtract(READER);
        Vm.setHolds(readers, own - 1);
        return true;
    }

    int ownReads() {
        return Vm.holds(readers);
    }

    int reads() {
        return (int) (number() / READER);
    }
}
