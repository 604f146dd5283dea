package java.util.concurrent.atomic;

import java.io.Serializable;
import java.lang.invoke.VarHandle;
import java.util.function.LongBinaryOperator;
import jfence.internal.Handles;

/** Folds values from many threads into one. */
public class LongAccumulator extends Number implements Serializable {
    private static final VarHandle VALUE = Handles.field(LongAccumulator.class, "value", long.class);

    private final LongBinaryOperator function;
    private final long identity;
    private volatile long value;

    public LongAccumulator(LongBinaryOperator function, long identity) {
        this.function = function;
        this.identity = identity;
        value = identity;
    }

    public void accumulate(long operand) {
        while (true) {
            long old = value;
            long next = function.applyAsLong(old, operand);
            // A maximum seldom changes, and then the cache line stays shared.
            if (next == old || (long) VALUE.compareAndExchangeRelease(this, old, next) == old) return;
        }
    }

    public long get() {
        return value;
    }

    public void reset() {
        value = identity;
    }

    public long getThenReset() {
        return (long) VALUE.getAndSet(this, identity);
    }

    public int intValue() {
        return (int) get();
    }

    public long longValue() {
        return get();
    }

    public float floatValue() {
        return get();
    }

    public double doubleValue() {
        return get();
    }

    public String toString() {
        return String.valueOf(get());
    }
}
