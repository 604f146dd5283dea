package java.util.concurrent.atomic;

import java.io.Serializable;
import java.lang.invoke.VarHandle;
import jfence.internal.Handles;

/** A flag with atomic updates. The compiler turns a call of an access method into that access. */
public class AtomicBoolean implements Serializable {
    /** Apart, so that a program whose calls all become accesses never makes the handle. */
    private static final class Handle {
        static final VarHandle VALUE = Handles.field(AtomicBoolean.class, "value", int.class);
    }

    /** An int, because some CPUs update no single byte atomically. */
    private volatile int value;

    public AtomicBoolean() {}

    public AtomicBoolean(boolean initial) {
        if (initial) value = 1;
    }

    private static int bit(boolean flag) {
        return flag ? 1 : 0;
    }

    public final boolean get() {
        return value != 0;
    }

    public final boolean getPlain() {
        return (int) Handle.VALUE.get(this) != 0;
    }

    public final void set(boolean next) {
        value = bit(next);
    }

    public final void setPlain(boolean next) {
        Handle.VALUE.set(this, bit(next));
    }

    public final void lazySet(boolean next) {
        setRelease(next);
    }

    public final boolean getOpaque() {
        return (int) Handle.VALUE.getOpaque(this) != 0;
    }

    public final boolean getAcquire() {
        return (int) Handle.VALUE.getAcquire(this) != 0;
    }

    public final void setOpaque(boolean next) {
        Handle.VALUE.setOpaque(this, bit(next));
    }

    public final void setRelease(boolean next) {
        Handle.VALUE.setRelease(this, bit(next));
    }

    public final boolean getAndSet(boolean next) {
        return (int) Handle.VALUE.getAndSet(this, bit(next)) != 0;
    }

    public final boolean compareAndSet(boolean expected, boolean next) {
        return Handle.VALUE.compareAndSet(this, bit(expected), bit(next));
    }

    public final boolean weakCompareAndSetPlain(boolean expected, boolean next) {
        return Handle.VALUE.weakCompareAndSetPlain(this, bit(expected), bit(next));
    }

    public final boolean weakCompareAndSetAcquire(boolean expected, boolean next) {
        return Handle.VALUE.weakCompareAndSetAcquire(this, bit(expected), bit(next));
    }

    public final boolean weakCompareAndSetRelease(boolean expected, boolean next) {
        return Handle.VALUE.weakCompareAndSetRelease(this, bit(expected), bit(next));
    }

    public boolean weakCompareAndSet(boolean expected, boolean next) {
        return weakCompareAndSetPlain(expected, next);
    }

    public final boolean weakCompareAndSetVolatile(boolean expected, boolean next) {
        return Handle.VALUE.weakCompareAndSet(this, bit(expected), bit(next));
    }

    public final boolean compareAndExchange(boolean expected, boolean next) {
        return (int) Handle.VALUE.compareAndExchange(this, bit(expected), bit(next)) != 0;
    }

    public final boolean compareAndExchangeAcquire(boolean expected, boolean next) {
        return (int) Handle.VALUE.compareAndExchangeAcquire(this, bit(expected), bit(next)) != 0;
    }

    public final boolean compareAndExchangeRelease(boolean expected, boolean next) {
        return (int) Handle.VALUE.compareAndExchangeRelease(this, bit(expected), bit(next)) != 0;
    }

    public String toString() {
        return String.valueOf(get());
    }
}
