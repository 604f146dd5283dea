package java.util.concurrent.atomic;

import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** An array with atomic updates. The compiler turns a call of an access method into that access. */
public class AtomicLongArray implements Serializable {
    /** Apart, so that a program whose calls all become accesses never makes the handle. */
    private static final class Handle {
        static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(long[].class);
    }

    private final long[] array;

    public AtomicLongArray(int length) {
        array = new long[length];
    }

    public AtomicLongArray(long[] initial) {
        array = initial.clone();
    }

    public final int length() {
        return array.length;
    }

    public final long get(int i) {
        return (long) Handle.ELEMENT.getVolatile(array, i);
    }

    public final long getPlain(int i) {
        return (long) Handle.ELEMENT.get(array, i);
    }

    public final long getOpaque(int i) {
        return (long) Handle.ELEMENT.getOpaque(array, i);
    }

    public final long getAcquire(int i) {
        return (long) Handle.ELEMENT.getAcquire(array, i);
    }

    public final void set(int i, long next) {
        Handle.ELEMENT.setVolatile(array, i, next);
    }

    public final void setPlain(int i, long next) {
        Handle.ELEMENT.set(array, i, next);
    }

    public final void setOpaque(int i, long next) {
        Handle.ELEMENT.setOpaque(array, i, next);
    }

    public final void setRelease(int i, long next) {
        Handle.ELEMENT.setRelease(array, i, next);
    }

    public final void lazySet(int i, long next) {
        Handle.ELEMENT.setRelease(array, i, next);
    }

    public final long getAndSet(int i, long next) {
        return (long) Handle.ELEMENT.getAndSet(array, i, next);
    }

    public final boolean compareAndSet(int i, long expected, long next) {
        return Handle.ELEMENT.compareAndSet(array, i, expected, next);
    }

    public final boolean weakCompareAndSet(int i, long expected, long next) {
        return Handle.ELEMENT.weakCompareAndSetPlain(array, i, expected, next);
    }

    public final boolean weakCompareAndSetPlain(int i, long expected, long next) {
        return Handle.ELEMENT.weakCompareAndSetPlain(array, i, expected, next);
    }

    public final boolean weakCompareAndSetAcquire(int i, long expected, long next) {
        return Handle.ELEMENT.weakCompareAndSetAcquire(array, i, expected, next);
    }

    public final boolean weakCompareAndSetRelease(int i, long expected, long next) {
        return Handle.ELEMENT.weakCompareAndSetRelease(array, i, expected, next);
    }

    public final boolean weakCompareAndSetVolatile(int i, long expected, long next) {
        return Handle.ELEMENT.weakCompareAndSet(array, i, expected, next);
    }

    public final long compareAndExchange(int i, long expected, long next) {
        return (long) Handle.ELEMENT.compareAndExchange(array, i, expected, next);
    }

    public final long compareAndExchangeAcquire(int i, long expected, long next) {
        return (long) Handle.ELEMENT.compareAndExchangeAcquire(array, i, expected, next);
    }

    public final long compareAndExchangeRelease(int i, long expected, long next) {
        return (long) Handle.ELEMENT.compareAndExchangeRelease(array, i, expected, next);
    }

    public final long getAndAdd(int i, long step) {
        return (long) Handle.ELEMENT.getAndAdd(array, i, step);
    }

    public final long getAndIncrement(int i) {
        return getAndAdd(i, 1);
    }

    public final long getAndDecrement(int i) {
        return getAndAdd(i, -1);
    }

    public final long addAndGet(int i, long step) {
        return getAndAdd(i, step) + step;
    }

    public final long incrementAndGet(int i) {
        return addAndGet(i, 1);
    }

    public final long decrementAndGet(int i) {
        return addAndGet(i, -1);
    }

    public final long getAndUpdate(int i, LongUnaryOperator function) {
        while (true) {
            long old = get(i);
            if (compareAndSet(i, old, function.applyAsLong(old))) return old;
        }
    }

    public final long updateAndGet(int i, LongUnaryOperator function) {
        while (true) {
            long old = get(i);
            long next = function.applyAsLong(old);
            if (compareAndSet(i, old, next)) return next;
        }
    }

    public final long getAndAccumulate(int i, long operand, LongBinaryOperator function) {
        return getAndUpdate(i, old -> function.applyAsLong(old, operand));
    }

    public final long accumulateAndGet(int i, long operand, LongBinaryOperator function) {
        return updateAndGet(i, old -> function.applyAsLong(old, operand));
    }

    public String toString() {
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(get(i));
        return text.append(']').toString();
    }
}
