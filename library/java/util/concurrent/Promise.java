package java.util.concurrent;

import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;
import jfence.internal.Deadline;
import jfence.internal.Handles;

/**
 * An outcome that is settled once, and the threads that wait for it.
 *
 * <p>One variable holds a stack of sleepers until the outcome replaces it. So a sleeper is either
 * taken by the thread that settles, or sees the outcome itself: no second variable has to be ordered
 * against the first. The compare-and-set releases the outcome, and every read acquires it.
 */
class Promise {
    /** Stands for an outcome of null. */
    private static final Object NULL = new Object();
    private static final VarHandle STATE = Handles.field(Promise.class, "state", Object.class);

    private static final class Sleeper {
        final Thread thread = Thread.currentThread();
        /** Plain: written before the sleeper is pushed. */
        Sleeper next;
    }

    private volatile Object state;

    private static boolean isOutcome(Object state) {
        return state != null && !(state instanceof Sleeper);
    }

    final boolean isSettled() {
        return isOutcome(state);
    }

    /** Only once settled. */
    final Object outcome() {
        Object outcome = state;
        return outcome == NULL ? null : outcome;
    }

    /** False, and it has only read, if it is too late. */
    final boolean settle(Object outcome) {
        for (Object seen; !isOutcome(seen = state);) {
            if (!STATE.compareAndSet(this, seen, outcome == null ? NULL : outcome)) continue;
            for (Sleeper each = (Sleeper) seen; each != null; each = each.next) LockSupport.unpark(each.thread);
            return true;
        }
        return false;
    }

    /** Settles it, or changes its outcome. */
    final void force(Object outcome) {
        if (!settle(outcome)) state = outcome == null ? NULL : outcome;
    }

    /**
     * False after the deadline, or after an interrupt, which is left pending. A report of {@code check} says that
     * the thread waits {@code what} {@code place}.
     */
    final boolean await(Object place, String what, boolean interruptible, Deadline deadline) {
        if (isSettled()) return true;
        Sleeper sleeper = new Sleeper();
        do {
            Object seen = state;
            if (isOutcome(seen)) return true;
            sleeper.next = (Sleeper) seen;
        } while (!STATE.compareAndSet(this, (Object) sleeper.next, (Object) sleeper));
        boolean interrupted = false;
        boolean settled = false;
        while (!settled && !(interrupted && interruptible) && Deadline.park(deadline)) {
            interrupted |= Thread.interrupted();
            settled = isSettled();
        }
        // Keeps a polling thread from piling up sleepers. One that stays costs a spurious unpark.
        if (!settled) STATE.compareAndSet(this, (Object) sleeper, (Object) sleeper.next);
        if (interrupted) sleeper.thread.interrupt();
        return settled;
    }

    /** False after the deadline. */
    final boolean awaitInterruptibly(Object place, String what, Deadline deadline) throws InterruptedException {
        if (await(place, what, true, deadline)) return true;
        Deadline.checkInterrupt();
        return false;
    }
}
