package java.util.concurrent.atomic;

import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import jfence.internal.Handles;

/** A sum that starts as one variable, and spreads over several cache lines once threads collide on it. */
public class LongAdder extends Number implements Serializable {
    private static final int STRIPES = 8;
    /** Longs from one stripe to the next: two cache lines, since CPUs fetch lines in pairs. */
    private static final int SPACING = 16;

    private static final VarHandle FIRST = Handles.field(LongAdder.class, "first", long.class);
    private static final VarHandle SPREAD = Handles.field(LongAdder.class, "spread", long[].class);
    private static final VarHandle STRIPE = MethodHandles.arrayElementVarHandle(long[].class);

    private volatile long first;
    /** Set once. */
    private volatile long[] spread;

    public LongAdder() {}

    /** It only releases, as the JDK's does, so it is no fence. */
    public void add(long step) {
        long[] stripes = spread;
        if (stripes != null) {
            STRIPE.getAndAddRelease(
                    stripes, (1 + ((int) Thread.currentThread().getId() & (STRIPES - 1))) * SPACING, step);
            return;
        }
        long guess = first;
        if ((long) FIRST.getAndAddRelease(this, step) != guess)
            SPREAD.compareAndSet(this, (long[]) null, new long[(STRIPES + 2) * SPACING]);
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
        first = 0;
        long[] stripes = spread;
        for (int i = 1; stripes != null && i <= STRIPES; i++) STRIPE.setVolatile(stripes, i * SPACING, 0L);
    }

    private long total(boolean clear) {
        long sum = clear ? (long) FIRST.getAndSet(this, 0L) : first;
        long[] stripes = spread;
        for (int i = SPACING; stripes != null && i <= STRIPES * SPACING; i += SPACING)
            sum += clear ? (long) STRIPE.getAndSet(stripes, i, 0L) : (long) STRIPE.getVolatile(stripes, i);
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
