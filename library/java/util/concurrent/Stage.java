package java.util.concurrent;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import jfence.internal.Handles;

/**
 * A promise with a stack of listeners.
 *
 * <p>A listener is pushed before the outcome is read again, and the outcome is written before the stack is
 * read, so both are volatile and none is missed. They are taken one at a time, by any thread that calls
 * {@link #tell}. So, as on a JVM, one may still be running when the thread that settled returns.
 */
final class Stage extends Promise {
    private static final VarHandle UNTOLD = Handles.field(Stage.class, "untold", Listener.class);

    abstract static class Listener {
        /** Plain: written before the listener is pushed. */
        Listener next;
        /** Returns a stage that it has settled with {@link #settleQuietly}, or null. */
        abstract Stage settled();
    }

    private volatile Listener untold;

    /** Returns this stage, whose listeners the caller must tell, or null if it is too late. */
    Stage settleQuietly(Object outcome) {
        return settle(outcome) ? this : null;
    }

    /** False, and the listener is never told, if the outcome is there already. */
    boolean listen(Listener listener) {
        if (isSettled()) return false;
        do listener.next = untold;
        while (!UNTOLD.compareAndSet(this, listener.next, listener));
        if (isSettled()) tell(this);
        return true;
    }

    int countListeners() {
        int count = 0;
        for (Listener each = untold; each != null; each = each.next) count++;
        return count;
    }

    /** A loop, so that a long chain of dependent stages needs no deep stack. */
    static void tell(Stage stage) {
        ArrayList<Stage> unfinished = null;
        while (stage != null) {
            Listener taken = stage.untold;
            if (taken == null) {
                stage = unfinished == null || unfinished.isEmpty() ? null : unfinished.remove(unfinished.size() - 1);
                continue;
            }
            Listener rest = taken.next;
            Stage next = UNTOLD.compareAndSet(stage, taken, rest) ? taken.settled() : null;
            if (next == null) continue;
            if (rest != null) {
                if (unfinished == null) unfinished = new ArrayList<>();
                unfinished.add(stage);
            }
            stage = next;
        }
    }
}
