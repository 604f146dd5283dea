package java.util.concurrent.atomic;

import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/** An array with atomic updates. The compiler turns a call of an access method into that access. */
public class AtomicIntegerArray implements Serializable {
    /** Apart, so that a program whose calls all become accesses never makes the handle. */
    private static final class Handle {
        static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(int[].class);
    }

    private final int[] array;

    public AtomicIntegerArray(int length) {
        array = new int[length];
    }

    public AtomicIntegerArray(int[] initial) {
        array = initial.clone();
    }

    public final int length() {
        return array.length;
    }

    public final int get(int i) {
        return (int) Handle.ELEMENT.getVolatile(array, i);
    }

    public final int getPlain(int i) {
        return (int) Handle.ELEMENT.get(array, i);
    }

    public final int getOpaque(int i) {
        return (int) Handle.ELEMENT.getOpaque(array, i);
    }

    public final int getAcquire(int i) {
        return (int) Handle.ELEMENT.getAcquire(array, i);
    }

    public final void set(int i, int next) {
        Handle.ELEMENT.setVolatile(array, i, next);
    }

    public final void setPlain(int i, int next) {
        Handle.ELEMENT.set(array, i, next);
    }

    public final void setOpaque(int i, int next) {
        Handle.ELEMENT.setOpaque(array, i, next);
    }

    public final void setRelease(int i, int next) {
        Handle.ELEMENT.setRelease(array, i, next);
    }

    public final void lazySet(int i, int next) {
        Handle.ELEMENT.setRelease(array, i, next);
    }

    public final int getAndSet(int i, int next) {
        return (int) Handle.ELEMENT.getAndSet(array, i, next);
    }

    public final boolean compareAndSet(int i, int expected, int next) {
        return Handle.ELEMENT.compareAndSet(array, i, expected, next);
    }

    public final boolean weakCompareAndSet(int i, int expected, int next) {
        return Handle.ELEMENT.weakCompareAndSetPlain(array, i, expected, next);
    }

    public final boolean weakCompareAndSetPlain(int i, int expected, int next) {
        return Handle.ELEMENT.weakCompareAndSetPlain(array, i, expected, next);
    }

    public final boolean weakCompareAndSetAcquire(int i, int expected, int next) {
        return Handle.ELEMENT.weakCompareAndSetAcquire(array, i, expected, next);
    }

    public final boolean weakCompareAndSetRelease(int i, int expected, int next) {
        return Handle.ELEMENT.weakCompareAndSetRelease(array, i, expected, next);
    }

    public final boolean weakCompareAndSetVolatile(int i, int expected, int next) {
        return Handle.ELEMENT.weakCompareAndSet(array, i, expected, next);
    }

    public final int compareAndExchange(int i, int expected, int next) {
        return (int) Handle.ELEMENT.compareAndExchange(array, i, expected, next);
    }

    public final int compareAndExchangeAcquire(int i, int expected, int next) {
        return (int) Handle.ELEMENT.compareAndExchangeAcquire(array, i, expected, next);
    }

    public final int compareAndExchangeRelease(int i, int expected, int next) {
        return (int) Handle.ELEMENT.compareAndExchangeRelease(array, i, expected, next);
    }

    public final int getAndAdd(int i, int step) {
        return (int) Handle.ELEMENT.getAndAdd(array, i, step);
    }

    public final int getAndIncrement(int i) {
        return getAndAdd(i, 1);
    }

    public final int getAndDecrement(int i) {
        return getAndAdd(i, -1);
    }

    public final int addAndGet(int i, int step) {
        return getAndAdd(i, step) + step;
    }

    public final int incrementAndGet(int i) {
        return addAndGet(i, 1);
    }

    public final int decrementAndGet(int i) {
        return addAndGet(i, -1);
    }

    public final int getAndUpdate(int i, IntUnaryOperator function) {
        while (true) {
            int old = get(i);
            if (compareAndSet(i, old, function.applyAsInt(old))) return old;
        }
    }

    public final int updateAndGet(int i, IntUnaryOperator function) {
        while (true) {
            int old = get(i);
            int next = function.applyAsInt(old);
            if (compareAndSet(i, old, next)) return next;
        }
    }

    public final int getAndAccumulate(int i, int operand, IntBinaryOperator function) {
        return getAndUpdate(i, old -> function.applyAsInt(old, operand));
    }

    public final int accumulateAndGet(int i, int operand, IntBinaryOperator function) {
        return updateAndGet(i, old -> function.applyAsInt(old, operand));
    }

    public String toString() {
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(get(i));
        return text.append(']').toString();
    }
}
