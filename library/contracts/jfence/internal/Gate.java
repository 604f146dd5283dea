package jfence.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Objects;

/**
 * The contract of a lock, a semaphore or a latch: a number that lets a thread pass, or makes it wait.
 *
 * <p>Passing acquires, and nothing else does. Any waiter may pass as soon as the number allows it, unless the
 * program could tell that there is a queue: the gate is fair, one waiter can hold up another, or it asks who waits.
 * Then the items are the waiters, and only the first of them may pass.
 */
public abstract class Gate {
    protected static final long REFUSED = Long.MIN_VALUE;
    /** Ways to enter. One that barges does not look at the queue. */
    protected static final int ALONE = 0, SHARED = 1, INTERRUPTIBLY = 2, BARGING = 4;

    /** The object that the program knows, whose cell it is. */
    protected final Object place;
    public final boolean fair;
    /** The cell holds what has been added to this, so a final field protects it as it does in the JDK. */
    protected final long start;

    protected Gate(Object place, boolean fair, long start) {
        this.place = place;
        this.fair = fair;
        this.start = start;
    }

    /** The number once a thread has passed, or {@link #REFUSED}. It makes no event. */
    protected abstract long pass(long number, int amount, boolean shared);

    /** What a report says that a waiter does. It makes no event. */
    protected abstract String waits(boolean shared);

    protected boolean keepsQueue() {
        return fair || Cell.isWatched(place, Cell.WAITERS);
    }

    /** Whether a thread that has just come leaves its turn to those in a queue. It makes no event. */
    protected boolean defers(boolean fair, boolean shared, Object first) {
        return fair;
    }

    /** A waiter that shares is told from one that does not. */
    private static Object ticket(boolean shared) {
        return shared ? State.of(0, Thread.currentThread()) : Thread.currentThread();
    }

    /** Gives one of {@code Vm}'s endings. */
    protected int enter(int amount, int way, long nanos) {
        return waitToPass(amount, way, nanos, Cell.NOTHING, null, null);
    }

    /** The locks are those whose holders it waits for. */
    protected final int waitToPass(int amount, int way, long nanos, int how, Object lock, Object otherLock) {
        Object place = this.place;
        long start = this.start;
        boolean fair = this.fair, shared = (way & SHARED) != 0;
        Object own = (way & BARGING) == 0 && keepsQueue() ? ticket(shared) : null;
        while (true) {
            State seen = Cell.attempt(place, nanos);
            int position = own == null ? -1 : seen.indexOf(own);
            boolean isTurn = own == null || seen.items.length == 0 || position == 0
                    || position < 0 && !defers(fair, shared, seen.items[0]);
            long next = isTurn ? pass(start + seen.number, amount, shared) : REFUSED;
            if (next != REFUSED) {
                if (Cell.succeed(place, seen, seen.remove(position, 1).with(next - start), nanos, how)) return Vm.DONE;
            } else if (own != null && position < 0 && nanos != 0) {
                Cell.commit(place, seen, seen.add(own), Cell.NOTHING);
            } else {
                int ending =
                        Vm.blockOnCell(place, nanos, (way & INTERRUPTIBLY) != 0, place, waits(shared), lock, otherLock);
                if (position >= 0) Cell.remove(place, own, Cell.NOTHING);
                return ending;
            }
        }
    }

    private boolean enterInterruptibly(int amount, int way, long nanos) throws InterruptedException {
        Deadline.checkInterrupt();
        return Cell.succeeded(enter(amount, way | INTERRUPTIBLY, nanos));
    }

    public final void acquire(int amount) {
        enter(amount, ALONE, Vm.FOREVER);
    }

    public final void acquireShared(int amount) {
        enter(amount, SHARED, Vm.FOREVER);
    }

    public final void acquireInterruptibly(int amount) throws InterruptedException {
        enterInterruptibly(amount, ALONE, Vm.FOREVER);
    }

    public final void acquireSharedInterruptibly(int amount) throws InterruptedException {
        enterInterruptibly(amount, SHARED, Vm.FOREVER);
    }

    public final boolean tryAcquireNanos(int amount, long nanos) throws InterruptedException {
        return enterInterruptibly(amount, ALONE, Math.max(nanos, 0));
    }

    public final boolean tryAcquireSharedNanos(int amount, long nanos) throws InterruptedException {
        return enterInterruptibly(amount, SHARED, Math.max(nanos, 0));
    }

    protected final long number() {
        return start + Cell.get(place, Cell.NOTHING).number;
    }

    public final Collection<Thread> getQueuedThreads() {
        return queued(true, true);
    }

    public final Collection<Thread> getExclusiveQueuedThreads() {
        return queued(true, false);
    }

    public final Collection<Thread> getSharedQueuedThreads() {
        return queued(false, true);
    }

    public final boolean hasQueuedThreads() {
        return getQueueLength() > 0;
    }

    public final int getQueueLength() {
        return waiters().length;
    }

    public final boolean isQueued(Thread thread) {
        return getQueuedThreads().contains(Objects.requireNonNull(thread));
    }

    private Object[] waiters() {
        Cell.watch(place, Cell.WAITERS);
        return Cell.get(place, Cell.NOTHING).items;
    }

    private Collection<Thread> queued(boolean alone, boolean shared) {
        ArrayList<Thread> threads = new ArrayList<>();
        for (Object waiter : waiters()) {
            if (waiter instanceof State ? shared : alone)
                threads.add(0, (Thread) (waiter instanceof State ticket ? ticket.items[0] : waiter));
        }
        return threads;
    }
}
