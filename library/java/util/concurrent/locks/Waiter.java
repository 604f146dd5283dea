package java.util.concurrent.locks;

import java.lang.invoke.VarHandle;
import jfence.internal.Handles;
import jfence.internal.Vm;

/** A thread's place in a {@link WaitQueue}, and before that perhaps in a condition's list. */
final class Waiter {
    static final int UNSIGNALLED = 0, SIGNALLED = 1, QUEUED = 2;
    static final VarHandle AHEAD = Handles.field(Waiter.class, "ahead", Waiter.class);
    static final VarHandle BEHIND = Handles.field(Waiter.class, "behind", Waiter.class);
    static final VarHandle STAGE = Handles.field(Waiter.class, "stage", int.class);

    final Thread thread;
    final boolean shared;
    /** Null once this is the head. Release and acquire, so that a walk sees whole waiters. */
    volatile Waiter ahead;
    /** Whom to wake. The waiter behind writes it. */
    volatile Waiter behind;
    /** Set on giving up, and never cleared. */
    volatile boolean gone;
    /** An unpark is on its way, so later releases need not send another. */
    volatile boolean woken;
    /** How far a waiter on a condition has come. */
    volatile int stage;
    /** Plain: the lock guards a condition's list. */
    Waiter nextOnCondition;

    Waiter(Thread thread, boolean shared) {
        this.thread = thread;
        this.shared = shared;
    }

    /** Asks for the next wake-up. A lock's holder first gets a few undisturbed turns, which pay for this one. */
    void rearm() {
        if (!shared) Vm.backOff();
        woken = false;
    }

    void wakeBehind() {
        Waiter next = behind;
        if (next != null && !next.woken) {
            next.woken = true;
            LockSupport.unpark(next.thread);
        }
    }
}
