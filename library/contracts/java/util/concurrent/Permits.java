package java.util.concurrent;

import jfence.internal.Cell;
import jfence.internal.Gate;
import jfence.internal.State;
import jfence.internal.Vm;

/** The contract of a {@link Semaphore}: a release happens before each later acquisition that succeeds. */
final class Permits extends Gate {
    Permits(Object place, int count, boolean fair) {
        super(place, fair, count);
    }

    int get() {
        return (int) number();
    }

    protected long pass(long free, int count, boolean shared) {
        return free < count ? REFUSED : free - count;
    }

    protected String waits(boolean shared) {
        return "for a permit of";
    }

    protected int enter(int count, int way, long nanos) {
        // Fair or not, a waiter that wants more than there is holds up those behind it.
        if (count != 1 && nanos != 0) Cell.watch(place, Cell.WAITERS);
        return super.enter(count, way, nanos);
    }

    boolean barge(int count) {
        return enter(count, SHARED | BARGING, 0) == Vm.DONE;
    }

    boolean releaseShared(int count) {
        Object place = this.place;
        long start = this.start;
        State seen = Cell.open(place, Cell.RELEASES);
        long free = start + seen.number + count;
        Cell.commit(place, seen, free == (int) free ? seen.with(free - start) : seen, Cell.RELEASES);
        if (free != (int) free) throw new Error(count > 0 ? "Maximum permit count exceeded" : "Permit count underflow");
        return true;
    }

    int drain() {
        while (true) {
            State seen = Cell.get(place, Cell.NOTHING);
            int free = (int) (start + seen.number);
            if (free == 0 || Cell.compareAndSet(place, seen, seen.with(-start), Cell.ACQUIRES)) return free;
        }
    }
}
