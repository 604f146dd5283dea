package java.util.concurrent.locks;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import jfence.internal.Handles;

/**
 * The threads that wait for a synchronizer, in order of arrival, after the lock of Craig, Landin and
 * Hagersten with Scott's time-outs. The head is the last waiter to have left by acquiring, and only
 * the waiter behind it tries to acquire.
 *
 * <p>No wake-up is lost, because each side writes before it reads what the other writes. A waiter
 * writes {@code behind} or clears {@code woken}, and then reads {@code gone}, the head and the
 * synchronizer's state. Whoever changes one of those three reads {@code behind} and {@code woken}
 * afterwards. That is store buffering, so all these accesses are volatile: with release and acquire,
 * both sides could read old values, and the waiter would sleep for ever.
 */
final class WaitQueue {
    private static final VarHandle HEAD = Handles.field(WaitQueue.class, "head", Waiter.class);
    private static final VarHandle TAIL = Handles.field(WaitQueue.class, "tail", Waiter.class);

    private volatile Waiter head;
    private volatile Waiter tail;

    WaitQueue() {
        Waiter nobody = new Waiter(null, false);
        // Plain: the synchronizer's final field publishes the queue.
        HEAD.set(this, nobody);
        TAIL.set(this, nobody);
    }

    /** Returns the waiter ahead, which does not yet know whom to wake. */
    Waiter append(Waiter waiter) {
        while (true) {
            Waiter last = tail;
            // Plain: the compare-and-set publishes it.
            Waiter.AHEAD.set(waiter, last);
            if (TAIL.compareAndSet(this, last, waiter)) return last;
        }
    }

    /** Says whether it is this waiter's turn. Steps past those ahead that have given up. */
    boolean isFirst(Waiter waiter) {
        // Plain: nobody else writes it once the waiter is in the queue.
        Waiter ahead = (Waiter) Waiter.AHEAD.get(waiter);
        while (ahead.gone) {
            ahead = (Waiter) Waiter.AHEAD.getAcquire(ahead);
            Waiter.AHEAD.setRelease(waiter, ahead);
            ahead.behind = waiter;
        }
        return ahead == head;
    }

    /** The first waiter has acquired. */
    void advance(Waiter waiter) {
        Waiter old = (Waiter) Waiter.AHEAD.get(waiter);
        // Opaque: these cut links for the collector, and publish nothing.
        Waiter.AHEAD.setOpaque(waiter, (Waiter) null);
        head = waiter;
        Waiter.BEHIND.setOpaque(old, (Waiter) null);
        // There may be enough for the next one too, and a release may have seen the old head.
        if (waiter.shared) waiter.wakeBehind();
    }

    /** The waiter behind takes over this one's place, and any wake-up that was meant for it. */
    void abandon(Waiter waiter) {
        waiter.gone = true;
        waiter.wakeBehind();
    }

    void wakeFirst() {
        head.wakeBehind();
    }

    boolean wasEverUsed() {
        return tail.thread != null;
    }

    /** Cheap, and false when in doubt. */
    boolean isFirstExclusive() {
        Waiter first = head.behind;
        return first != null && !first.shared && !first.gone;
    }

    Thread firstThread() {
        Waiter start = head;
        if (start == tail) return null;
        Waiter first = start.behind;
        if (first != null && !first.gone) return first.thread;
        List<Thread> all = threads(true, true);
        return all.isEmpty() ? null : all.get(all.size() - 1);
    }

    /** The latest to arrive comes first. */
    List<Thread> threads(boolean exclusive, boolean shared) {
        List<Thread> found = new ArrayList<>();
        Waiter waiter = tail;
        while (true) {
            Waiter ahead = (Waiter) Waiter.AHEAD.getAcquire(waiter);
            if (ahead == null) return found;
            if (!waiter.gone && (waiter.shared ? shared : exclusive)) found.add(waiter.thread);
            waiter = ahead;
        }
    }
}
