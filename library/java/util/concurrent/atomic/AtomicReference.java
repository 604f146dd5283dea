package java.util.concurrent.atomic;

import java.io.Serializable;
import java.lang.invoke.VarHandle;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import jfence.internal.Handles;

/** A variable with atomic updates. The compiler turns a call of an access method into that access. */
public class AtomicReference<V> implements Serializable {
    /** Apart, so that a program whose calls all become accesses never makes the handle. */
    private static final class Handle {
        static final VarHandle VALUE = Handles.field(AtomicReference.class, "value", Object.class);
    }

    private volatile V value;

    public AtomicReference() {}

    public AtomicReference(V initial) {
        value = initial;
    }

    public final V get() {
        return value;
    }

    public final V getPlain() {
        return (V) Handle.VALUE.get(this);
    }

    public final V getOpaque() {
        return (V) Handle.VALUE.getOpaque(this);
    }

    public final V getAcquire() {
        return (V) Handle.VALUE.getAcquire(this);
    }

    public final void set(V next) {
        value = next;
    }

    public final void setPlain(V next) {
        Handle.VALUE.set(this, next);
    }

    public final void setOpaque(V next) {
        Handle.VALUE.setOpaque(this, next);
    }

    public final void setRelease(V next) {
        Handle.VALUE.setRelease(this, next);
    }

    public final void lazySet(V next) {
        Handle.VALUE.setRelease(this, next);
    }

    public final V getAndSet(V next) {
        return (V) Handle.VALUE.getAndSet(this, next);
    }

    public final boolean compareAndSet(V expected, V next) {
        return Handle.VALUE.compareAndSet(this, expected, next);
    }

    public final boolean weakCompareAndSet(V expected, V next) {
        return Handle.VALUE.weakCompareAndSetPlain(this, expected, next);
    }

    public final boolean weakCompareAndSetPlain(V expected, V next) {
        return Handle.VALUE.weakCompareAndSetPlain(this, expected, next);
    }

    public final boolean weakCompareAndSetAcquire(V expected, V next) {
        return Handle.VALUE.weakCompareAndSetAcquire(this, expected, next);
    }

    public final boolean weakCompareAndSetRelease(V expected, V next) {
        return Handle.VALUE.weakCompareAndSetRelease(this, expected, next);
    }

    public final boolean weakCompareAndSetVolatile(V expected, V next) {
        return Handle.VALUE.weakCompareAndSet(this, expected, next);
    }

    public final V compareAndExchange(V expected, V next) {
        return (V) Handle.VALUE.compareAndExchange(this, expected, next);
    }

    public final V compareAndExchangeAcquire(V expected, V next) {
        return (V) Handle.VALUE.compareAndExchangeAcquire(this, expected, next);
    }

    public final V compareAndExchangeRelease(V expected, V next) {
        return (V) Handle.VALUE.compareAndExchangeRelease(this, expected, next);
    }

    public final V getAndUpdate(UnaryOperator<V> function) {
        while (true) {
            V old = value;
            if (compareAndSet(old, function.apply(old))) return old;
        }
    }

    public final V updateAndGet(UnaryOperator<V> function) {
        while (true) {
            V old = value;
            V next = function.apply(old);
            if (compareAndSet(old, next)) return next;
        }
    }

    public final V getAndAccumulate(V operand, BinaryOperator<V> function) {
        return getAndUpdate(old -> function.apply(old, operand));
    }

    public final V accumulateAndGet(V operand, BinaryOperator<V> function) {
        return updateAndGet(old -> function.apply(old, operand));
    }

    public String toString() {
        return String.valueOf(value);
    }
}
