package java.util.concurrent;

import jfence.internal.Cell;
import jfence.internal.Gate;
import jfence.internal.State;

/** The contract of a {@link CountDownLatch}: each count down to zero happens before an {@code await} that succeeds. */
final class Count extends Gate {
    Count(Object place, int count) {
        super(place, false, count);
    }

    int get() {
        return (int) number();
    }

    protected long pass(long count, int unused, boolean shared) {
        return count == 0 ? 0 : REFUSED;
    }

    protected String waits(boolean shared) {
        return "for the last countDown of";
    }

    boolean releaseShared(int unused) {
        Object place = this.place;
        long start = this.start;
        State seen = Cell.open(place, Cell.RELEASES);
        Cell.commit(place, seen, start + seen.number == 0 ? seen : seen.with(seen.number - 1), Cell.RELEASES);
        return true;
    }
}
