package java.util.concurrent.atomic;

import java.io.Serializable;
import java.lang.invoke.VarHandle;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import jfence.internal.Handles;

/** A variable with atomic updates. The compiler turns a call of an access method into that access. */
public class AtomicInteger extends Number implements Serializable {
    /** Apart, so that a program whose calls all become accesses never makes the handle. */
    private static final class Handle {
        static final VarHandle VALUE = Handles.field(AtomicInteger.class, "value", int.class);
    }

    private volatile int value;

    public AtomicInteger() {}

    public AtomicInteger(int initial) {
        value = initial;
    }

    public final int get() {
        return value;
    }

    public final int getPlain() {
        return (int) Handle.VALUE.get(this);
    }

    public final int getOpaque() {
        return (int) Handle.VALUE.getOpaque(this);
    }

    public final int getAcquire() {
        return (int) Handle.VALUE.getAcquire(this);
    }

    public final void set(int next) {
        value = next;
    }

    public final void setPlain(int next) {
        Handle.VALUE.set(this, next);
    }

    public final void setOpaque(int next) {
        Handle.VALUE.setOpaque(this, next);
    }

    public final void setRelease(int next) {
        Handle.VALUE.setRelease(this, next);
    }

    public final void lazySet(int next) {
        Handle.VALUE.setRelease(this, next);
    }

    public final int getAndSet(int next) {
        return (int) Handle.VALUE.getAndSet(this, next);
    }

    public final boolean compareAndSet(int expected, int next) {
        return Handle.VALUE.compareAndSet(this, expected, next);
    }

    public final boolean weakCompareAndSet(int expected, int next) {
        return Handle.VALUE.weakCompareAndSetPlain(this, expected, next);
    }

    public final boolean weakCompareAndSetPlain(int expected, int next) {
        return Handle.VALUE.weakCompareAndSetPlain(this, expected, next);
    }

    public final boolean weakCompareAndSetAcquire(int expected, int next) {
        return Handle.VALUE.weakCompareAndSetAcquire(this, expected, next);
    }

    public final boolean weakCompareAndSetRelease(int expected, int next) {
        return Handle.VALUE.weakCompareAndSetRelease(this, expected, next);
    }

    public final boolean weakCompareAndSetVolatile(int expected, int next) {
        return Handle.VALUE.weakCompareAndSet(this, expected, next);
    }

    public final int compareAndExchange(int expected, int next) {
        return (int) Handle.VALUE.compareAndExchange(this, expected, next);
    }

    public final int compareAndExchangeAcquire(int expected, int next) {
        return (int) Handle.VALUE.compareAndExchangeAcquire(this, expected, next);
    }

    public final int compareAndExchangeRelease(int expected, int next) {
        return (int) Handle.VALUE.compareAndExchangeRelease(this, expected, next);
    }

    public final int getAndAdd(int step) {
        return (int) Handle.VALUE.getAndAdd(this, step);
    }

    public final int getAndIncrement() {
        return getAndAdd(1);
    }

    public final int getAndDecrement() {
        return getAndAdd(-1);
    }

    public final int addAndGet(int step) {
        return getAndAdd(step) + step;
    }

    public final int incrementAndGet() {
        return addAndGet(1);
    }

    public final int decrementAndGet() {
        return addAndGet(-1);
    }

    public final int getAndUpdate(IntUnaryOperator function) {
        while (true) {
            int old = value;
            if (compareAndSet(old, function.applyAsInt(old))) return old;
        }
    }

    public final int updateAndGet(IntUnaryOperator function) {
        while (true) {
            int old = value;
            int next = function.applyAsInt(old);
            if (compareAndSet(old, next)) return next;
        }
    }

    public final int getAndAccumulate(int operand, IntBinaryOperator function) {
        return getAndUpdate(old -> function.applyAsInt(old, operand));
    }

    public final int accumulateAndGet(int operand, IntBinaryOperator function) {
        return updateAndGet(old -> function.applyAsInt(old, operand));
    }

    public int intValue() {
        return value;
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
