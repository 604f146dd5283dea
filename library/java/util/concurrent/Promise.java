package java.util.concurrent;

import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import jfence.internal.Deadline;

/**
 * An outcome that is settled once, and those who wait for it.
 *
 * <p>One variable holds a stack of listeners until the outcome replaces it. So a listener is either
 * taken by the thread that settles, or sees the outcome itself: no second variable has to be ordered
 * against the first. The compare-and-set releases the outcome, and every read acquires it.
 */
final class Promise {
    /** Stands for an outcome of null. */
    private static final Object NULL = new Object();

    abstract static class Listener {
        /** Plain: written before the listener is pushed, or after the stack is taken. */
        Listener next;
        /** May settle another promise with {@link #settleQuietly}, and return its listeners. */
        abstract Listener settled();
    }

    private static final class Sleeper extends Listener {
        final Thread thread = Thread.currentThread();

        Listener settled() {
            LockSupport.unpark(thread);
            return null;
        }
    }

    /** What {@link #settleQuietly} returns when it is too late. */
    static final Listener LOST = new Sleeper();

    private final AtomicReference<Object> state = new AtomicReference<>();

    private static boolean isOutcome(Object state) {
        return state != null && !(state instanceof Listener);
    }

    boolean isSettled() {
        return isOutcome(state.get());
    }

    /** Only once settled. */
    Object outcome() {
        Object outcome = state.getAcquire();
        return outcome == NULL ? null : outcome;
    }

    boolean settle(Object outcome) {
        Listener listeners = settleQuietly(outcome);
        if (listeners == LOST) return false;
        tell(listeners);
        return true;
    }

    /** Returns the listeners, whom the caller must tell. */
    Listener settleQuietly(Object outcome) {
        Object expected = null;
        while (true) {
            Object seen = state.compareAndExchange(expected, outcome == null ? NULL : outcome);
            if (seen == expected) return (Listener) seen;
            if (isOutcome(seen)) return LOST;
            expected = seen;
        }
    }

    /** A loop, so that a long chain of dependent promises needs no deep stack. */
    static void tell(Listener listeners) {
        while (listeners != null && listeners != LOST) {
            Listener rest = listeners.next;
            Listener more = listeners.settled();
            if (more == null || more == LOST) {
                listeners = rest;
                continue;
            }
            Listener last = more;
            while (last.next != null) last = last.next;
            last.next = rest;
            listeners = more;
        }
    }

    /** False, and the listener is never told, if the outcome is there already. */
    boolean listen(Listener listener) {
        while (true) {
            Object seen = state.getAcquire();
            if (isOutcome(seen)) {
                listener.next = null;
                return false;
            }
            listener.next = (Listener) seen;
            if (state.compareAndSet(seen, listener)) return true;
        }
    }

    /** False after the deadline, or after an interrupt, which is left pending. */
    boolean await(boolean interruptible, Deadline deadline) {
        if (isSettled()) return true;
        Sleeper sleeper = new Sleeper();
        if (!listen(sleeper)) return true;
        boolean interrupted = false;
        boolean settled = false;
        while (!settled && !(interrupted && interruptible) && Deadline.park(deadline)) {
            interrupted |= Thread.interrupted();
            settled = isSettled();
        }
        // Keeps a polling thread from piling up sleepers. One that stays costs a spurious unpark.
        if (!settled) state.compareAndSet(sleeper, sleeper.next);
        if (interrupted) sleeper.thread.interrupt();
        return settled;
    }

    /** False after the deadline. */
    boolean awaitInterruptibly(Deadline deadline) throws InterruptedException {
        if (await(true, deadline)) return true;
        Deadline.checkInterrupt();
        return false;
    }
}
