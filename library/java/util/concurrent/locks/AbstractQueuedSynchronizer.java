package java.util.concurrent.locks;

import java.io.Serializable;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import jfence.internal.Deadline;
import jfence.internal.Handles;

/**
 * Makes a blocking synchronizer out of an int and a subclass's rules for acquiring and releasing it.
 * {@link WaitQueue} says why the state must be volatile.
 */
public abstract class AbstractQueuedSynchronizer extends AbstractOwnableSynchronizer implements Serializable {
    private static final VarHandle STATE = Handles.field(AbstractQueuedSynchronizer.class, "state", int.class);

    final WaitQueue queue = new WaitQueue();
    private volatile int state;

    protected AbstractQueuedSynchronizer() {}

    protected final int getState() {
        return state;
    }

    protected final void setState(int next) {
        state = next;
    }

    protected final boolean compareAndSetState(int expected, int next) {
        return STATE.compareAndSet(this, expected, next);
    }

    final int getAndAddState(int step) {
        return (int) STATE.getAndAdd(this, step);
    }

    /** For a change that lets nobody in, made by the exclusive holder: it needs no order. */
    final void setStateOpaque(int next) {
        STATE.setOpaque(this, next);
    }

    protected boolean tryAcquire(int amount) {
        throw new UnsupportedOperationException();
    }

    protected boolean tryRelease(int amount) {
        throw new UnsupportedOperationException();
    }

    protected int tryAcquireShared(int amount) {
        throw new UnsupportedOperationException();
    }

    protected boolean tryReleaseShared(int amount) {
        throw new UnsupportedOperationException();
    }

    protected boolean isHeldExclusively() {
        throw new UnsupportedOperationException();
    }

    public final void acquire(int amount) {
        if (!tryAcquire(amount)) waitInQueue(join(false), amount, false, null);
    }

    public final void acquireShared(int amount) {
        if (tryAcquireShared(amount) < 0) waitInQueue(join(true), amount, false, null);
    }

    public final void acquireInterruptibly(int amount) throws InterruptedException {
        Deadline.checkInterrupt();
        if (!tryAcquire(amount)) waitInterruptibly(false, amount, null);
    }

    public final void acquireSharedInterruptibly(int amount) throws InterruptedException {
        Deadline.checkInterrupt();
        if (tryAcquireShared(amount) < 0) waitInterruptibly(true, amount, null);
    }

    public final boolean tryAcquireNanos(int amount, long nanos) throws InterruptedException {
        Deadline.checkInterrupt();
        return tryAcquire(amount) || nanos > 0 && waitInterruptibly(false, amount, new Deadline(nanos));
    }

    public final boolean tryAcquireSharedNanos(int amount, long nanos) throws InterruptedException {
        Deadline.checkInterrupt();
        return tryAcquireShared(amount) >= 0 || nanos > 0 && waitInterruptibly(true, amount, new Deadline(nanos));
    }

    public final boolean release(int amount) {
        if (!tryRelease(amount)) return false;
        queue.wakeFirst();
        return true;
    }

    public final boolean releaseShared(int amount) {
        if (!tryReleaseShared(amount)) return false;
        queue.wakeFirst();
        return true;
    }

    private Waiter join(boolean shared) {
        Waiter waiter = new Waiter(Thread.currentThread(), shared);
        queue.append(waiter).behind = waiter;
        return waiter;
    }

    private boolean waitInterruptibly(boolean shared, int amount, Deadline deadline) throws InterruptedException {
        if (waitInQueue(join(shared), amount, true, deadline)) return true;
        Deadline.checkInterrupt();
        return false;
    }

    /** Says whether it acquired. An interrupt is left pending for the caller. */
    private boolean waitInQueue(Waiter waiter, int amount, boolean interruptible, Deadline deadline) {
        boolean acquired = false;
        boolean interrupted = false;
        try {
            while (!queue.isFirst(waiter) || !(waiter.shared ? tryAcquireShared(amount) >= 0 : tryAcquire(amount))) {
                if (!Deadline.park(deadline)) return false;
                interrupted |= Thread.interrupted();
                if (interrupted && interruptible) return false;
                waiter.rearm();
            }
            acquired = true;
            queue.advance(waiter);
            return true;
        } finally {
            if (!acquired) queue.abandon(waiter);
            if (interrupted) waiter.thread.interrupt();
        }
    }

    public final boolean hasQueuedThreads() {
        return queue.firstThread() != null;
    }

    public final boolean hasContended() {
        return queue.wasEverUsed();
    }

    public final Thread getFirstQueuedThread() {
        return queue.firstThread();
    }

    public final boolean hasQueuedPredecessors() {
        Thread first = queue.firstThread();
        return first != null && first != Thread.currentThread();
    }

    public final boolean isQueued(Thread thread) {
        return getQueuedThreads().contains(Objects.requireNonNull(thread));
    }

    public final int getQueueLength() {
        return getQueuedThreads().size();
    }

    public final Collection<Thread> getQueuedThreads() {
        return queue.threads(true, true);
    }

    public final Collection<Thread> getExclusiveQueuedThreads() {
        return queue.threads(true, false);
    }

    public final Collection<Thread> getSharedQueuedThreads() {
        return queue.threads(false, true);
    }

    public final boolean owns(ConditionObject condition) {
        return condition.synchronizer() == this;
    }

    public final boolean hasWaiters(ConditionObject condition) {
        return own(condition).hasWaiters();
    }

    public final int getWaitQueueLength(ConditionObject condition) {
        return own(condition).getWaitQueueLength();
    }

    public final Collection<Thread> getWaitingThreads(ConditionObject condition) {
        return own(condition).getWaitingThreads();
    }

    final ConditionObject own(Condition condition) {
        if (Objects.requireNonNull(condition) instanceof ConditionObject object && owns(object)) return object;
        throw new IllegalArgumentException("Not owner");
    }

    public String toString() {
        return super.toString() + "[State = " + state + ", " + (hasQueuedThreads() ? "non" : "") + "empty queue]";
    }

    /**
     * A list of waiters that the lock guards. A signal moves a waiter to the lock's queue without waking
     * it, since it could not run before the lock is released.
     */
    public class ConditionObject implements Condition, Serializable {
        private Waiter first;
        private Waiter last;

        public ConditionObject() {}

        AbstractQueuedSynchronizer synchronizer() {
            return AbstractQueuedSynchronizer.this;
        }

        public final void await() throws InterruptedException {
            awaitInterruptibly(null);
        }

        public final void awaitUninterruptibly() {
            awaitSignal(false, null);
        }

        public final boolean await(long time, TimeUnit unit) throws InterruptedException {
            return awaitInterruptibly(new Deadline(time, unit));
        }

        public final long awaitNanos(long nanos) throws InterruptedException {
            Deadline deadline = new Deadline(nanos);
            awaitInterruptibly(deadline);
            return deadline.remaining();
        }

        private boolean awaitInterruptibly(Deadline deadline) throws InterruptedException {
            Deadline.checkInterrupt();
            if (awaitSignal(true, deadline)) return true;
            Deadline.checkInterrupt();
            return false;
        }

        /** Says whether a signal came first. An interrupt is left pending for the caller. */
        private boolean awaitSignal(boolean interruptible, Deadline deadline) {
            checkHeld();
            Waiter waiter = new Waiter(Thread.currentThread(), false);
            if (last == null)
                first = waiter;
            else
                last.nextOnCondition = waiter;
            last = waiter;
            int held = state;
            if (!release(held)) {
                remove(waiter);
                throw new IllegalMonitorStateException();
            }
            boolean interrupted = false;
            boolean signalled = true;
            do {
                boolean late = !Deadline.park(deadline);
                interrupted |= Thread.interrupted();
                if (late || interrupted && interruptible) {
                    if (claim(waiter)) {
                        signalled = false;
                        queue.append(waiter).behind = waiter;
                        break;
                    }
                    // A signal won, and the lock's queue will wake this thread.
                    deadline = null;
                }
            } while ((int) Waiter.STAGE.getAcquire(waiter) != Waiter.QUEUED);
            // With no delay: whoever signalled has mostly let the lock go, and may be waiting for an answer.
            waiter.woken = false;
            waitInQueue(waiter, held, false, null);
            if (!signalled) remove(waiter);
            if (interrupted) waiter.thread.interrupt();
            return signalled;
        }

        /** Settles the race between a signal and giving up. */
        private boolean claim(Waiter waiter) {
            return Waiter.STAGE.compareAndSet(waiter, Waiter.UNSIGNALLED, Waiter.SIGNALLED);
        }

        private void remove(Waiter waiter) {
            Waiter before = null;
            for (Waiter at = first; at != waiter; at = at.nextOnCondition) {
                if (at == null) return;
                before = at;
            }
            if (before == null)
                first = waiter.nextOnCondition;
            else
                before.nextOnCondition = waiter.nextOnCondition;
            if (last == waiter) last = before;
            waiter.nextOnCondition = null;
        }

        public final void signal() {
            checkHeld();
            while (first != null) {
                if (signalFirst()) return;
            }
        }

        public final void signalAll() {
            checkHeld();
            while (first != null) signalFirst();
        }

        private boolean signalFirst() {
            Waiter waiter = first;
            remove(waiter);
            if (!claim(waiter)) return false;
            Waiter ahead = queue.append(waiter);
            // Release: the waiter that sees this also sees its place in the queue.
            Waiter.STAGE.setRelease(waiter, Waiter.QUEUED);
            ahead.behind = waiter;
            if (ahead.gone) ahead.wakeBehind();
            return true;
        }

        private void checkHeld() {
            if (!isHeldExclusively()) throw new IllegalMonitorStateException();
        }

        protected final boolean hasWaiters() {
            return getWaitQueueLength() > 0;
        }

        protected final int getWaitQueueLength() {
            return getWaitingThreads().size();
        }

        protected final Collection<Thread> getWaitingThreads() {
            checkHeld();
            List<Thread> threads = new ArrayList<>();
            for (Waiter at = first; at != null; at = at.nextOnCondition) {
                if (at.stage == Waiter.UNSIGNALLED) threads.add(at.thread);
            }
            return threads;
        }
    }
}
