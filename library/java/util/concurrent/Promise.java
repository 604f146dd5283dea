package java.util.concurrent;

import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import jfence.internal.Deadline;
import jfence.internal.Handles;

/**
 * An outcome that is settled once, and those who wait for it.
 *
 * <p>One variable holds a stack of listeners until the outcome replaces it. So a listener is either
 * taken by the thread that settles, or sees the outcome itself: no second variable has to be ordered
 * against the first. The compare-and-set releases the outcome, and every read acquires it.
 *
 * <p>Listeners that do more than wake a thread are then taken one at a time, and other threads may
 * {@link #help}. So, as on a JVM, a dependant may still be running when the thread that settled returns.
 */
final class Promise {
    /** Stands for an outcome of null. */
    private static final Object NULL = new Object();
    private static final VarHandle UNTOLD = Handles.field(Promise.class, "untold", Listener.class);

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

    /** Tells those of {@code untold} that no other thread takes first. */
    private final class Teller extends Listener {
        Listener settled() {
            for (Listener taken; (taken = untold) != null;) {
                Listener rest = taken.next;
                if (!UNTOLD.compareAndSet(Promise.this, taken, rest)) continue;
                Listener more = taken.settled();
                if (more == null || more == LOST) continue;
                if (rest != null) last(more).next = new Teller();
                return more;
            }
            return null;
        }
    }

    /** What {@link #settleQuietly} returns when it is too late. */
    static final Listener LOST = new Sleeper();

    private final AtomicReference<Object> state = new AtomicReference<>();
    private volatile Listener untold;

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
            if (seen == expected) return shared((Listener) seen);
            if (isOutcome(seen)) return LOST;
            expected = seen;
        }
    }

    private Listener shared(Listener listeners) {
        Listener first = listeners;
        while (first instanceof Sleeper) first = first.next;
        if (first == null) return listeners;
        UNTOLD.setRelease(this, listeners);
        return new Teller();
    }

    /** For a thread that the outcome has woken or overtaken. */
    void help() {
        if (UNTOLD.getOpaque(this) != null) tell(new Teller());
    }

    private static Listener last(Listener listener) {
        while (listener.next != null) listener = listener.next;
        return listener;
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
            last(more).next = rest;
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
