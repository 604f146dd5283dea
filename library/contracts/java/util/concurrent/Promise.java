package java.util.concurrent;

import jfence.internal.Cell;
import jfence.internal.Deadline;
import jfence.internal.State;
import jfence.internal.Vm;

/**
 * The contract of an outcome that is settled once: that happens before whatever finds it settled. The number is
 * then 1, and the outcome is the item, unless it is null.
 */
class Promise {
    final boolean isSettled() {
        return Cell.get(this, Cell.ACQUIRES).number != 0;
    }

    final Object outcome() {
        Object[] items = Cell.get(this, Cell.ACQUIRES).items;
        return items.length == 0 ? null : items[0];
    }

    final boolean settle(Object outcome) {
        return Cell.compareAndSet(this, State.of(0, null), State.of(1, outcome), Cell.ACQUIRES | Cell.RELEASES);
    }

    final void force(Object outcome) {
        Cell.set(this, State.of(1, outcome), Cell.RELEASES);
    }

    private int block(Object place, String what, boolean interruptible, Deadline deadline) {
        long nanos = deadline == null ? Vm.FOREVER : deadline.length();
        if (Cell.open(this, Cell.ACQUIRES).number == 0)
            return Vm.blockOnCell(this, nanos, interruptible, place, what, null, null);
        Vm.leaveCell(this);
        return Vm.DONE;
    }

    final boolean await(Object place, String what, boolean interruptible, Deadline deadline) {
        int ending = block(place, what, interruptible, deadline);
        if (ending == Vm.INTERRUPTED) Thread.currentThread().interrupt();
        return ending == Vm.DONE;
    }

    final boolean awaitInterruptibly(Object place, String what, Deadline deadline) throws InterruptedException {
        return Cell.succeeded(block(place, what, true, deadline));
    }
}
