package java.util.concurrent.locks;

import java.util.Collection;
import java.util.Objects;
import jfence.internal.Cell;
import jfence.internal.Gate;
import jfence.internal.State;
import jfence.internal.Vm;

/**
 * The contract of a {@link ReentrantLock}: it orders what a monitor does. The number is 1 while it is held. The
 * owner counts its holds with its monitors, so taking it again makes no event. This object's own cell names the
 * owner, if the program asks.
 */
class Holds extends Gate {
    Holds(Object place, boolean fair) {
        super(place, fair, 0);
    }

    protected long pass(long number, int amount, boolean shared) {
        return number == 0 ? 1 : REFUSED;
    }

    protected String waits(boolean shared) {
        return "to lock";
    }

    /** What stands among a thread's monitors for its read holds. */
    Object readers() {
        return null;
    }

    private int visibility() {
        return keepsQueue() || Cell.isWatched(place, Cell.HOLDER) ? Cell.NOTHING : Cell.UNSEEN;
    }

    protected int enter(int count, int way, long nanos) {
        int own = ownWrites();
        if (own == 0) {
            if (nanos != Vm.FOREVER) Cell.watch(place, Cell.HOLDER);
            int ending = waitToPass(count, way, nanos, visibility(), this, readers());
            if (ending != Vm.DONE) return ending;
            if (Cell.isWatched(this, Cell.HOLDER)) Cell.set(this, State.of(0, Thread.currentThread()), Cell.NOTHING);
        }
        Vm.setHolds(this, own + count);
        return Vm.DONE;
    }

    final boolean tryLock() {
        return enter(1, BARGING, 0) == Vm.DONE;
    }

    final boolean release(int count) {
        int left = ownWrites() - count;
        if (left < 0) throw new IllegalMonitorStateException();
        if (left == 0) {
            if (Cell.isWatched(this, Cell.HOLDER)) Cell.set(this, State.of(0, null), Cell.NOTHING);
            if (keepsQueue())
                subtract(1);
            else
                Cell.set(place, State.of(0, null), Cell.RELEASES | visibility());
        }
        Vm.setHolds(this, left);
        return left == 0;
    }

    final void subtract(int amount) {
        Object place = this.place;
        State seen = Cell.open(place, Cell.RELEASES);
        Cell.commit(place, seen, seen.with(seen.number - amount), Cell.RELEASES);
    }

    final boolean isOrdered() {
        return keepsQueue();
    }

    /** Gives a waiter that has been signalled its place in the queue. */
    final void enqueue(Object waiter) {
        if (keepsQueue()) Cell.add(place, waiter);
    }

    final int ownWrites() {
        return Vm.holds(this);
    }

    final boolean isHeldExclusively() {
        return ownWrites() > 0;
    }

    final boolean isLocked() {
        Cell.watch(place, Cell.HOLDER);
        return (number() & 1) != 0;
    }

    final int writes() {
        return isHeldExclusively() ? ownWrites() : isLocked() ? 1 : 0;
    }

    final Thread owner() {
        Cell.watch(place, Cell.HOLDER);
        Cell.watch(this, Cell.HOLDER);
        Object[] owner = Cell.get(this, Cell.NOTHING).items;
        return owner.length == 0 ? null : (Thread) owner[0];
    }

    final Condition newCondition() {
        return new WaitSet(this);
    }

    final Collection<Thread> waitingOn(Condition condition) {
        if (Objects.requireNonNull(condition) instanceof WaitSet own && own.lock == this) return own.waiters();
        throw new IllegalArgumentException("Not owner");
    }
}
