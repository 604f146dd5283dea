package java.util.concurrent.atomic;

import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import jfence.internal.ArrayCopy;

/** An array with atomic updates. The compiler turns a call of an access method into that access. */
public class AtomicReferenceArray<V> implements Serializable {
    /** Apart, so that a program whose calls all become accesses never makes the handle. */
    private static final class Handle {
        static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(Object[].class);
    }

    private final Object[] array;

    public AtomicReferenceArray(int length) {
        array = new Object[length];
    }

    public AtomicReferenceArray(V[] initial) {
        array = ArrayCopy.resized(initial, initial.length, initial.length);
    }

    public final int length() {
        return array.length;
    }

    public final V get(int i) {
        return (V) Handle.ELEMENT.getVolatile(array, i);
    }

    public final V getPlain(int i) {
        return (V) Handle.ELEMENT.get(array, i);
    }

    public final V getOpaque(int i) {
        return (V) Handle.ELEMENT.getOpaque(array, i);
    }

    public final V getAcquire(int i) {
        return (V) Handle.ELEMENT.getAcquire(array, i);
    }

    public final void set(int i, V next) {
        Handle.ELEMENT.setVolatile(array, i, next);
    }

    public final void setPlain(int i, V next) {
        Handle.ELEMENT.set(array, i, next);
    }

    public final void setOpaque(int i, V next) {
        Handle.ELEMENT.setOpaque(array, i, next);
    }

    public final void setRelease(int i, V next) {
        Handle.ELEMENT.setRelease(array, i, next);
    }

    public final void lazySet(int i, V next) {
        Handle.ELEMENT.setRelease(array, i, next);
    }

    public final V getAndSet(int i, V next) {
        return (V) Handle.ELEMENT.getAndSet(array, i, next);
    }

    public final boolean compareAndSet(int i, V expected, V next) {
        return Handle.ELEMENT.compareAndSet(array, i, expected, next);
    }

    public final boolean weakCompareAndSet(int i, V expected, V next) {
        return Handle.ELEMENT.weakCompareAndSetPlain(array, i, expected, next);
    }

    public final boolean weakCompareAndSetPlain(int i, V expected, V next) {
        return Handle.ELEMENT.weakCompareAndSetPlain(array, i, expected, next);
    }

    public final boolean weakCompareAndSetAcquire(int i, V expected, V next) {
        return Handle.ELEMENT.weakCompareAndSetAcquire(array, i, expected, next);
    }

    public final boolean weakCompareAndSetRelease(int i, V expected, V next) {
        return Handle.ELEMENT.weakCompareAndSetRelease(array, i, expected, next);
    }

    public final boolean weakCompareAndSetVolatile(int i, V expected, V next) {
        return Handle.ELEMENT.weakCompareAndSet(array, i, expected, next);
    }

    public final V compareAndExchange(int i, V expected, V next) {
        return (V) Handle.ELEMENT.compareAndExchange(array, i, expected, next);
    }

    public final V compareAndExchangeAcquire(int i, V expected, V next) {
        return (V) Handle.ELEMENT.compareAndExchangeAcquire(array, i, expected, next);
    }

    public final V compareAndExchangeRelease(int i, V expected, V next) {
        return (V) Handle.ELEMENT.compareAndExchangeRelease(array, i, expected, next);
    }

    public final V getAndUpdate(int i, UnaryOperator<V> function) {
        while (true) {
            V old = get(i);
            if (compareAndSet(i, old, function.apply(old))) return old;
        }
    }

    public final V updateAndGet(int i, UnaryOperator<V> function) {
        while (true) {
            V old = get(i);
            V next = function.apply(old);
            if (compareAndSet(i, old, next)) return next;
        }
    }

    public final V getAndAccumulate(int i, V operand, BinaryOperator<V> function) {
        return getAndUpdate(i, old -> function.apply(old, operand));
    }

    public final V accumulateAndGet(int i, V operand, BinaryOperator<V> function) {
        return updateAndGet(i, old -> function.apply(old, operand));
    }

    public String toString() {
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(get(i));
        return text.append(']').toString();
    }
}
