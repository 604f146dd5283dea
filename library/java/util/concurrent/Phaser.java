package java.util.concurrent;

import java.util.concurrent.locks.ReentrantLock;
import jfence.internal.Deadline;

/**
 * A barrier whose parties come and go. A tree of phasers shares its root's lock and phase, and a
 * child that has parties is one party of its parent.
 */
public class Phaser {
    private static final int MOST_PARTIES = 0xffff;

    /** Its number is negative once the phaser has terminated. */
    private static final class Phase {
        final int number;
        /** Settled with the next phase. */
        final Promise end = new Promise();

        Phase(int number) {
            this.number = number;
        }
    }

    private final Phaser parent;
    private final Phaser root;
    private final ReentrantLock lock;
    /** Used in the root only. Written under the lock. */
    private volatile Phase phase;

    // The lock guards these.
    private int parties;
    private int arrived;
    /** The phase that {@code arrived} counts for. */
    private Phase counted;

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
        lock = parent == null ? new ReentrantLock() : parent.lock;
        if (parent == null) phase = new Phase(0);
        if (parties > 0) enrol(parties);
    }

    private int arrivedNow() {
        Phase now = root.phase;
        if (counted != now) {
            counted = now;
            arrived = 0;
        }
        return arrived;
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
            Phase now;
            lock.lock();
            try {
                now = root.phase;
                if (now.number < 0 || tryEnrol(count)) return now.number;
            } finally {
                lock.unlock();
            }
            now.end.await(false, null);
        }
    }

    /** False if this phaser has already told its parent that all have arrived. */
    private boolean tryEnrol(int count) {
        if (count > MOST_PARTIES - parties)
            throw new IllegalStateException("Attempt to register more than " + MOST_PARTIES + " parties for " + this);
        if (parent != null && (parties == 0 ? !parent.tryEnrol(1) : arrivedNow() == parties)) return false;
        parties += count;
        return true;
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
        lock.lock();
        try {
            Phase now = root.phase;
            if (now.number < 0) return now;
            if (arrivedNow() == parties)
                throw new IllegalStateException("Attempted arrival of unregistered party for " + this);
            if (leaves)
                parties--;
            else
                arrived++;
            if (arrived < parties) return now;
            if (parent != null) return parent.arrive(parties == 0);
            int next = (now.number + 1) & Integer.MAX_VALUE;
            moveOn(onAdvance(now.number, parties) ? next | Integer.MIN_VALUE : next);
            return now;
        } finally {
            lock.unlock();
        }
    }

    private void moveOn(int number) {
        Phase old = root.phase;
        if (old.number < 0) return;
        Phase next = new Phase(number);
        root.phase = next;
        old.end.settle(next);
    }

    private static int awaitEnd(Phase phase) {
        phase.end.await(false, null);
        return ((Phase) phase.end.outcome()).number;
    }

    public int awaitAdvance(int number) {
        Phase now = root.phase;
        return number < 0 ? number : now.number == number ? awaitEnd(now) : now.number;
    }

    public int awaitAdvanceInterruptibly(int number) throws InterruptedException {
        Phase now = root.phase;
        if (number >= 0 && now.number == number) now.end.awaitInterruptibly(null);
        return awaitAdvance(number);
    }

    public int awaitAdvanceInterruptibly(int number, long time, TimeUnit unit)
            throws InterruptedException, TimeoutException {
        Phase now = root.phase;
        if (number >= 0 && now.number == number && !now.end.awaitInterruptibly(new Deadline(time, unit)))
            throw new TimeoutException();
        return awaitAdvance(number);
    }

    public void forceTermination() {
        lock.lock();
        try {
            moveOn(getPhase() | Integer.MIN_VALUE);
        } finally {
            lock.unlock();
        }
    }

    protected boolean onAdvance(int phase, int registeredParties) {
        return registeredParties == 0;
    }

    public final int getPhase() {
        return root.phase.number;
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
        lock.lock();
        try {
            return parties;
        } finally {
            lock.unlock();
        }
    }

    public int getArrivedParties() {
        lock.lock();
        try {
            return arrivedNow();
        } finally {
            lock.unlock();
        }
    }

    public int getUnarrivedParties() {
        lock.lock();
        try {
            return parties - arrivedNow();
        } finally {
            lock.unlock();
        }
    }

    public String toString() {
        return super.toString() + "[phase = " + getPhase() + " parties = " + getRegisteredParties()
                + " arrived = " + getArrivedParties() + "]";
    }
}
