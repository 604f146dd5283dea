package java.util.concurrent.locks;

import java.util.ArrayList;
import java.util.Collection;
import java.util.concurrent.TimeUnit;
import jfence.internal.Cell;
import jfence.internal.Deadline;
import jfence.internal.State;
import jfence.internal.Vm;

/** The contract of a {@link Condition}. The items are the waiters, oldest first. Only the lock orders anything. */
final class WaitSet extends TimedCondition {
    /** An ending: the time ran out, but a signal came before the waiter had left. */
    private static final int SIGNALLED_LATE = 3;

    final Holds lock;

    WaitSet(Holds lock) {
        this.lock = lock;
    }

    private int checkHeld() {
        int holds = lock.ownWrites();
        if (holds == 0) throw new IllegalMonitorStateException();
        return holds;
    }

    private int await(boolean interruptible, long nanos) {
        int holds = checkHeld(), ending = Vm.DONE;
        if (nanos != 0 && Vm.wakesForNoReason(lock)) {
            lock.release(holds);
        } else {
            Thread own = Thread.currentThread();
            Cell.add(this, own);
            lock.release(holds);
            if (Cell.open(this, Cell.NOTHING).indexOf(own) < 0)
                Vm.leaveCell(this);
            else
                ending = Vm.blockOnCell(this, nanos, interruptible, this, "for a signal on", null, null);
            if (ending != Vm.DONE && !Cell.remove(this, own, Cell.NOTHING)) {
                if (ending == Vm.INTERRUPTED) own.interrupt();
                ending = ending == Vm.INTERRUPTED ? Vm.DONE : SIGNALLED_LATE;
            }
        }
        lock.acquire(holds);
        return ending;
    }

    private int awaitInterruptibly(long nanos) throws InterruptedException {
        Deadline.checkInterrupt();
        int ending = await(true, nanos);
        if (ending != Vm.INTERRUPTED) return ending;
        Thread.interrupted();
        throw new InterruptedException();
    }

    public void await() throws InterruptedException {
        awaitInterruptibly(Vm.FOREVER);
    }

    public void awaitUninterruptibly() {
        await(false, Vm.FOREVER);
    }

    public boolean await(long time, TimeUnit unit) throws InterruptedException {
        return awaitInterruptibly(Math.max(unit.toNanos(time), 0)) != Vm.TIMED_OUT;
    }

    /** A signal that comes in time is taken to come at once. */
    public long awaitNanos(long nanos) throws InterruptedException {
        return awaitInterruptibly(Math.max(nanos, 0)) == Vm.DONE ? nanos : Math.min(nanos, 0);
    }

    public void signal() {
        signal(false);
    }

    public void signalAll() {
        signal(true);
    }

    private void signal(boolean all) {
        checkHeld();
        // They join the lock's queue in order, if it has one.
        boolean atOnce = all && !lock.isOrdered();
        do {
            State seen = Cell.open(this, Cell.NOTHING);
            int count = atOnce ? seen.items.length : seen.items.length == 0 ? 0 : 1;
            Cell.commit(this, seen, seen.remove(0, count), Cell.NOTHING);
            if (count == 0 || atOnce) return;
            lock.enqueue(seen.items[0]);
        } while (all);
    }

    Collection<Thread> waiters() {
        checkHeld();
        ArrayList<Thread> threads = new ArrayList<>();
        for (Object waiter : Cell.get(this, Cell.NOTHING).items) threads.add((Thread) waiter);
        return threads;
    }
}
