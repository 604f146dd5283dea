package java.util.concurrent;

import java.util.concurrent.atomic.AtomicReference;
import jfence.internal.Deadline;

/**
 * A barrier whose parties come and go. A tree of phasers shares its root's phase, and a child that has
 * parties is one party of its parent. Each phaser's counts change by one compare-and-set.
 */
public class Phaser {
    private static final int MOST_PARTIES = 0xffff;
    private static final String PARTIES = "for the other parties of";

    /** Its number is negative once the phaser has terminated. */
    private static final class Phase {
        final int number;
        /** Settled with the next phase. */
        final Promise end = new Promise();

        Phase(int number) {
            this.number = number;
        }
    }

    private static final class Counts {
        final Phase phase;
        final int parties, arrived;
        /** Whether all have arrived, and the next phase has yet to begin. */
        final boolean isFull;

        Counts(Phase phase, int parties, int arrived, boolean isFull) {
            this.phase = phase;
            this.parties = parties;
            this.arrived = arrived;
            this.isFull = isFull;
        }
    }

    private final Phaser parent;
    private final Phaser root;
    private final AtomicReference<Counts> counts;

    public Phaser() {
        this(null, 0);
    }

    public Phaser(int parties) {
        this(null, parties);
    }

    public Phaser(Phaser parent) {
        this(parent, 0);
    }

    public Phaser(Phaser parent, int parties) {
        if (parties >>> 16 != 0) throw new IllegalArgumentException("Illegal number of parties");
        this.parent = parent;
        root = parent == null ? this : parent.root;
        counts = new AtomicReference<>(new Counts(parent == null ? new Phase(0) : null, 0, 0, false));
        if (parties > 0) enrol(parties);
    }

    /** A child learns of a new phase when it is next used. */
    private Counts current(Counts stored) {
        Phase phase = parent == null ? stored.phase : root.phase();
        return phase == stored.phase ? stored : new Counts(phase, stored.parties, 0, false);
    }

    private Phase phase() {
        return root.counts.get().phase;
    }

    public int register() {
        return enrol(1);
    }

    public int bulkRegister(int count) {
        if (count < 0) throw new IllegalArgumentException();
        return count == 0 ? getPhase() : enrol(count);
    }

    private int enrol(int count) {
        while (true) {
            Counts stored = counts.get(), now = current(stored);
            if (count > MOST_PARTIES - now.parties)
                throw new IllegalStateException(
                        "Attempt to register more than " + MOST_PARTIES + " parties for " + this);
            if (now.phase.number < 0) return now.phase.number;
            if (parent != null && now.parties == 0) {
                synchronized (this) {
                    if (counts.get() != stored) continue;
                    int number = parent.enrol(1);
                    if (number >= 0) counts.set(new Counts(phase(), count, 0, false));
                    return number;
                }
            }
            if (now.isFull)
                awaitEnd(now.phase);
            else if (counts.compareAndSet(stored, new Counts(now.phase, now.parties + count, now.arrived, false)))
                return now.phase.number;
        }
    }

    public int arrive() {
        return arrive(false).number;
    }

    public int arriveAndDeregister() {
        return arrive(true).number;
    }

    public int arriveAndAwaitAdvance() {
        Phase mine = arrive(false);
        return mine.number < 0 ? mine.number : awaitEnd(mine);
    }

    private Phase arrive(boolean leaves) {
        while (true) {
            Counts stored = counts.get(), now = current(stored);
            Phase phase = now.phase;
            if (phase.number < 0) return phase;
            if (now.arrived == now.parties)
                throw new IllegalStateException("Attempted arrival of unregistered party for " + this);
            int parties = now.parties - (leaves ? 1 : 0), arrived = now.arrived + (leaves ? 0 : 1);
            Counts next = new Counts(phase, parties, arrived, arrived == parties);
            if (!counts.compareAndSet(stored, next)) continue;
            if (!next.isFull) return phase;
            if (parent != null) return parent.arrive(parties == 0);
            int number = (phase.number + 1) & Integer.MAX_VALUE;
            if (onAdvance(phase.number, parties))
                moveOn(next, number | Integer.MIN_VALUE, parties);
            else
                moveOn(next, number, 0);
            return phase;
        }
    }

    private boolean moveOn(Counts old, int number, int arrived) {
        Phase next = new Phase(number);
        return counts.compareAndSet(old, new Counts(next, old.parties, arrived, false)) && old.phase.end.settle(next);
    }

    private int awaitEnd(Phase phase) {
        phase.end.await(this, PARTIES, false, null);
        return ((Phase) phase.end.outcome()).number;
    }

    public int awaitAdvance(int number) {
        Phase now = phase();
        return number < 0 ? number : now.number == number ? awaitEnd(now) : now.number;
    }

    public int awaitAdvanceInterruptibly(int number) throws InterruptedException {
        Phase now = phase();
        if (number >= 0 && now.number == number) now.end.awaitInterruptibly(this, PARTIES, null);
        return awaitAdvance(number);
    }

    public int awaitAdvanceInterruptibly(int number, long time, TimeUnit unit)
            throws InterruptedException, TimeoutException {
        Phase now = phase();
        if (number >= 0 && now.number == number && !now.end.awaitInterruptibly(this, PARTIES, new Deadline(time, unit)))
            throw new TimeoutException();
        return awaitAdvance(number);
    }

    public void forceTermination() {
        for (Counts now; (now = root.counts.get()).phase.number >= 0;) {
            if (root.moveOn(now, now.phase.number | Integer.MIN_VALUE, now.arrived)) return;
        }
    }

    protected boolean onAdvance(int phase, int registeredParties) {
        return registeredParties == 0;
    }

    public final int getPhase() {
        return phase().number;
    }

    public boolean isTerminated() {
        return getPhase() < 0;
    }

    public Phaser getParent() {
        return parent;
    }

    public Phaser getRoot() {
        return root;
    }

    public int getRegisteredParties() {
        return counts.get().parties;
    }

    public int getArrivedParties() {
        return current(counts.get()).arrived;
    }

    public int getUnarrivedParties() {
        Counts now = current(counts.get());
        return now.parties - now.arrived;
    }

    public String toString() {
        return super.toString() + "[phase = " + getPhase() + " parties = " + getRegisteredParties()
                + " arrived = " + getArrivedParties() + "]";
    }
}
