package java.util.concurrent.atomic;

import java.lang.invoke.VarHandle;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** Atomic updates of a volatile field. Calls on an updater in a static final field become accesses. */
public abstract class AtomicLongFieldUpdater<T> {
    protected AtomicLongFieldUpdater() {}

    public static <U> AtomicLongFieldUpdater<U> newUpdater(Class<U> holder, String name) {
        return new OnHandle<U>(UpdatedField.find(holder, name, long.class));
    }

    public abstract long get(T object);
    public abstract void set(T object, long next);
    public abstract void lazySet(T object, long next);
    public abstract boolean compareAndSet(T object, long expected, long next);
    public abstract boolean weakCompareAndSet(T object, long expected, long next);

    public long getAndSet(T object, long next) {
        return getAndUpdate(object, old -> next);
    }

    public long getAndAdd(T object, long step) {
        return getAndUpdate(object, old -> old + step);
    }

    public long getAndIncrement(T object) {
        return getAndAdd(object, 1);
    }

    public long getAndDecrement(T object) {
        return getAndAdd(object, -1);
    }

    public long addAndGet(T object, long step) {
        return getAndAdd(object, step) + step;
    }

    public long incrementAndGet(T object) {
        return addAndGet(object, 1);
    }

    public long decrementAndGet(T object) {
        return addAndGet(object, -1);
    }

    public final long getAndUpdate(T object, LongUnaryOperator function) {
        while (true) {
            long old = get(object);
            if (compareAndSet(object, old, function.applyAsLong(old))) return old;
        }
    }

    public final long updateAndGet(T object, LongUnaryOperator function) {
        while (true) {
            long old = get(object);
            long next = function.applyAsLong(old);
            if (compareAndSet(object, old, next)) return next;
        }
    }

    public final long getAndAccumulate(T object, long operand, LongBinaryOperator function) {
        return getAndUpdate(object, old -> function.applyAsLong(old, operand));
    }

    public final long accumulateAndGet(T object, long operand, LongBinaryOperator function) {
        return updateAndGet(object, old -> function.applyAsLong(old, operand));
    }

    private static final class OnHandle<T> extends AtomicLongFieldUpdater<T> {
        private final VarHandle field;

        OnHandle(VarHandle field) {
            this.field = field;
        }

        public long get(T object) {
            return (long) field.getVolatile(object);
        }

        public void set(T object, long next) {
            field.setVolatile(object, next);
        }

        public void lazySet(T object, long next) {
            field.setRelease(object, next);
        }

        public boolean compareAndSet(T object, long expected, long next) {
            return field.compareAndSet(object, expected, next);
        }

        public boolean weakCompareAndSet(T object, long expected, long next) {
            return field.weakCompareAndSetPlain(object, expected, next);
        }

        public long getAndSet(T object, long next) {
            return (long) field.getAndSet(object, next);
        }

        public long getAndAdd(T object, long step) {
            return (long) field.getAndAdd(object, step);
        }
    }
}
