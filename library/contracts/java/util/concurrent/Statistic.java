package java.util.concurrent;

import jfence.internal.Cell;
import jfence.internal.State;

/** A count that is kept only if the program asks for it, since a state that has one never comes back. */
final class Statistic {
    void increment() {
        if (!Cell.isWatched(this, Cell.COUNT)) return;
        State seen = Cell.open(this, Cell.RELEASES);
        Cell.commit(this, seen, seen.with(seen.number + 1), Cell.RELEASES);
    }

    long get() {
        Cell.watch(this, Cell.COUNT);
        return Cell.get(this, Cell.ACQUIRES).number;
    }
}
