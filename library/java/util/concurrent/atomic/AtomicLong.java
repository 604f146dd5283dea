package java.util.concurrent.atomic;

import java.io.Serializable;
import java.lang.invoke.VarHandle;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import jfence.internal.Handles;

/** A variable with atomic updates. The compiler turns a call of an access method into that access. */
public class AtomicLong extends Number implements Serializable {
    /** Apart, so that a program whose calls all become accesses never makes the handle. */
    private static final class Handle {
        static final VarHandle VALUE = Handles.field(AtomicLong.class, "value", long.class);
    }

    private volatile long value;

    public AtomicLong() {}

    public AtomicLong(long initial) {
        value = initial;
    }

    public final long get() {
        return value;
    }

    public final long getPlain() {
        return (long) Handle.VALUE.get(this);
    }

    public final long getOpaque() {
        return (long) Handle.VALUE.getOpaque(this);
    }

    public final long getAcquire() {
        return (long) Handle.VALUE.getAcquire(this);
    }

    public final void set(long next) {
        value = next;
    }

    public final void setPlain(long next) {
        Handle.VALUE.set(this, next);
    }

    public final void setOpaque(long next) {
        Handle.VALUE.setOpaque(this, next);
    }

    public final void setRelease(long next) {
        Handle.VALUE.setRelease(this, next);
    }

    public final void lazySet(long next) {
        Handle.VALUE.setRelease(this, next);
    }

    public final long getAndSet(long next) {
        return (long) Handle.VALUE.getAndSet(this, next);
    }

    public final boolean compareAndSet(long expected, long next) {
        return Handle.VALUE.compareAndSet(this, expected, next);
    }

    public final boolean weakCompareAndSet(long expected, long next) {
        return Handle.VALUE.weakCompareAndSetPlain(this, expected, next);
    }

    public final boolean weakCompareAndSetPlain(long expected, long next) {
        return Handle.VALUE.weakCompareAndSetPlain(this, expected, next);
    }

    public final boolean weakCompareAndSetAcquire(long expected, long next) {
        return Handle.VALUE.weakCompareAndSetAcquire(this, expected, next);
    }

    public final boolean weakCompareAndSetRelease(long expected, long next) {
        return Handle.VALUE.weakCompareAndSetRelease(this, expected, next);
    }

    public final boolean weakCompareAndSetVolatile(long expected, long next) {
        return Handle.VALUE.weakCompareAndSet(this, expected, next);
    }

    public final long compareAndExchange(long expected, long next) {
        return (long) Handle.VALUE.compareAndExchange(this, expected, next);
    }

    public final long compareAndExchangeAcquire(long expected, long next) {
        return (long) Handle.VALUE.compareAndExchangeAcquire(this, expected, next);
    }

    public final long compareAndExchangeRelease(long expected, long next) {
        return (long) Handle.VALUE.compareAndExchangeRelease(this, expected, next);
    }

    public final long getAndAdd(long step) {
        return (long) Handle.VALUE.getAndAdd(this, step);
    }

    public final long getAndIncrement() {
        return getAndAdd(1);
    }

    public final long getAndDecrement() {
        return getAndAdd(-1);
    }

    public final long addAndGet(long step) {
        return getAndAdd(step) + step;
    }

    public final long incrementAndGet() {
        return addAndGet(1);
    }

    public final long decrementAndGet() {
        return addAndGet(-1);
    }

    public final long getAndUpdate(LongUnaryOperator function) {
        while (true) {
            long old = value;
            if (compareAndSet(old, function.applyAsLong(old))) return old;
        }
    }

    public final long updateAndGet(LongUnaryOperator function) {
        while (true) {
            long old = value;
            long next = function.applyAsLong(old);
            if (compareAndSet(old, next)) return next;
        }
    }

    public final long getAndAccumulate(long operand, LongBinaryOperator function) {
        return getAndUpdate(old -> function.applyAsLong(old, operand));
    }

    public final long accumulateAndGet(long operand, LongBinaryOperator function) {
        return updateAndGet(old -> function.applyAsLong(old, operand));
    }

    public int intValue() {
        return (int) value;
    }

    public long longValue() {
        return value;
    }

    public float floatValue() {
        return value;
    }

    public double doubleValue() {
        return value;
    }

    public String toString() {
        return String.valueOf(value);
    }
}
