package java.util.concurrent.atomic;

import java.lang.invoke.VarHandle;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/** Atomic updates of a volatile field. Calls on an updater in a static final field become accesses. */
public abstract class AtomicIntegerFieldUpdater<T> {
    protected AtomicIntegerFieldUpdater() {}

    public static <U> AtomicIntegerFieldUpdater<U> newUpdater(Class<U> holder, String name) {
        return new OnHandle<U>(UpdatedField.find(holder, name, int.class));
    }

    public abstract int get(T object);
    public abstract void set(T object, int next);
    public abstract void lazySet(T object, int next);
    public abstract boolean compareAndSet(T object, int expected, int next);
    public abstract boolean weakCompareAndSet(T object, int expected, int next);

    public int getAndSet(T object, int next) {
        return getAndUpdate(object, old -> next);
    }

    public int getAndAdd(T object, int step) {
        return getAndUpdate(object, old -> old + step);
    }

    public int getAndIncrement(T object) {
        return getAndAdd(object, 1);
    }

    public int getAndDecrement(T object) {
        return getAndAdd(object, -1);
    }

    public int addAndGet(T object, int step) {
        return getAndAdd(object, step) + step;
    }

    public int incrementAndGet(T object) {
        return addAndGet(object, 1);
    }

    public int decrementAndGet(T object) {
        return addAndGet(object, -1);
    }

    public final int getAndUpdate(T object, IntUnaryOperator function) {
        while (true) {
            int old = get(object);
            if (compareAndSet(object, old, function.applyAsInt(old))) return old;
        }
    }

    public final int updateAndGet(T object, IntUnaryOperator function) {
        while (true) {
            int old = get(object);
            int next = function.applyAsInt(old);
            if (compareAndSet(object, old, next)) return next;
        }
    }

    public final int getAndAccumulate(T object, int operand, IntBinaryOperator function) {
        return getAndUpdate(object, old -> function.applyAsInt(old, operand));
    }

    public final int accumulateAndGet(T object, int operand, IntBinaryOperator function) {
        return updateAndGet(object, old -> function.applyAsInt(old, operand));
    }

    private static final class OnHandle<T> extends AtomicIntegerFieldUpdater<T> {
        private final VarHandle field;

        OnHandle(VarHandle field) {
            this.field = field;
        }

        public int get(T object) {
            return (int) field.getVolatile(object);
        }

        public void set(T object, int next) {
            field.setVolatile(object, next);
        }

        public void lazySet(T object, int next) {
            field.setRelease(object, next);
        }

        public boolean compareAndSet(T object, int expected, int next) {
            return field.compareAndSet(object, expected, next);
        }

        public boolean weakCompareAndSet(T object, int expected, int next) {
            return field.weakCompareAndSetPlain(object, expected, next);
        }

        public int getAndSet(T object, int next) {
            return (int) field.getAndSet(object, next);
        }

        public int getAndAdd(T object, int step) {
            return (int) field.getAndAdd(object, step);
        }
    }
}
