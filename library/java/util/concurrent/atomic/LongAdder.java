package java.util.concurrent.atomic;

import java.io.Serializable;

/** A sum that starts as one variable, and spreads over several cache lines once threads collide on it. */
public class LongAdder extends Number implements Serializable {
    private static final int STRIPES = 8;
    /** Longs from one stripe to the next: two cache lines, since CPUs fetch lines in pairs. */
    private static final int SPACING = 16;

    private final AtomicLong first = new AtomicLong();
    /** Set once. Release and acquire publish the array. */
    private final AtomicReference<AtomicLongArray> stripes = new AtomicReference<>();

    public LongAdder() {}

    public void add(long step) {
        AtomicLongArray spread = stripes.getAcquire();
        if (spread != null) {
            spread.getAndAdd((1 + ((int) Thread.currentThread().getId() & (STRIPES - 1))) * SPACING, step);
            return;
        }
        // The guess only detects a collision, so it needs no order.
        long guess = first.getOpaque();
        if (first.getAndAdd(step) != guess) stripes.compareAndSet(null, new AtomicLongArray((STRIPES + 2) * SPACING));
    }

    public void increment() {
        add(1);
    }

    public void decrement() {
        add(-1);
    }

    public long sum() {
        return total(false);
    }

    public long sumThenReset() {
        return total(true);
    }

    public void reset() {
        total(true);
    }

    private long total(boolean clear) {
        long sum = clear ? first.getAndSet(0) : first.get();
        AtomicLongArray spread = stripes.getAcquire();
        for (int i = 1; spread != null && i <= STRIPES; i++)
            sum += clear ? spread.getAndSet(i * SPACING, 0) : spread.get(i * SPACING);
        return sum;
    }

    public int intValue() {
        return (int) sum();
    }

    public long longValue() {
        return sum();
    }

    public float floatValue() {
        return sum();
    }

    public double doubleValue() {
        return sum();
    }

    public String toString() {
        return String.valueOf(sum());
    }
}
