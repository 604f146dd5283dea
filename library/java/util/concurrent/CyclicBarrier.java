package java.util.concurrent;

import java.util.concurrent.locks.ReentrantLock;
import jfence.internal.Deadline;

/** Holds each of a number of threads until all have arrived, round after round. */
public class CyclicBarrier {
    private static final String PARTIES = "for the other parties of";

    private final int parties;
    private final Runnable action;
    /** Guards the two fields below. Threads wait outside it, so they leave all at once. */
    private final ReentrantLock lock = new ReentrantLock();
    /** Settled with true when all have arrived, and with false when the barrier breaks. */
    private Promise round = new Promise();
    private int waiting;

    public CyclicBarrier(int parties) {
        this(parties, null);
    }

    public CyclicBarrier(int parties, Runnable action) {
        if (parties <= 0) throw new IllegalArgumentException();
        this.parties = parties;
        this.action = action;
    }

    public int await() throws InterruptedException, BrokenBarrierException {
        return arrive(null);
    }

    public int await(long time, TimeUnit unit) throws InterruptedException, BrokenBarrierException, TimeoutException {
        int index = arrive(new Deadline(time, unit));
        if (index < 0) throw new TimeoutException();
        return index;
    }

    /** Negative after the deadline. */
    private int arrive(Deadline deadline) throws InterruptedException, BrokenBarrierException {
        Promise mine;
        int index;
        boolean complete = false;
        lock.lock();
        try {
            mine = round;
            if (mine.isSettled()) throw new BrokenBarrierException();
            if (Thread.interrupted()) {
                breakRound(mine);
                throw new InterruptedException();
            }
            index = parties - ++waiting;
            if (index == 0) {
                try {
                    if (action != null) action.run();
                    complete = true;
                } finally {
                    if (!complete) breakRound(mine);
                }
                round = new Promise();
                waiting = 0;
            }
        } finally {
            lock.unlock();
        }
        if (complete) {
            mine.settle(Boolean.TRUE);
            return 0;
        }
        if (!mine.await(this, PARTIES, true, deadline)) {
            if (breakRound(mine)) {
                Deadline.checkInterrupt();
                return -1;
            }
            mine.await(this, PARTIES, false, null);
        }
        if (mine.outcome() != Boolean.TRUE) throw new BrokenBarrierException();
        return index;
    }

    /** False if that round is over. */
    private boolean breakRound(Promise which) {
        lock.lock();
        try {
            if (which != round) return false;
            waiting = 0;
            return which.settle(Boolean.FALSE);
        } finally {
            lock.unlock();
        }
    }

    public void reset() {
        lock.lock();
        try {
            breakRound(round);
            round = new Promise();
        } finally {
            lock.unlock();
        }
    }

    public int getParties() {
        return parties;
    }

    public boolean isBroken() {
        lock.lock();
        try {
            return round.isSettled();
        } finally {
            lock.unlock();
        }
    }

    public int getNumberWaiting() {
        lock.lock();
        try {
            return waiting;
        } finally {
            lock.unlock();
        }
    }
}
