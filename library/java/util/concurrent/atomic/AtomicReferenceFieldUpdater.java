package java.util.concurrent.atomic;

import java.lang.invoke.VarHandle;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Atomic updates of a volatile field. Calls on an updater in a static final field become accesses. */
public abstract class AtomicReferenceFieldUpdater<T, V> {
    protected AtomicReferenceFieldUpdater() {}

    public static <U, W> AtomicReferenceFieldUpdater<U, W> newUpdater(Class<U> holder, Class<W> type, String name) {
        if (type.isPrimitive()) throw new IllegalArgumentException("Must be reference type");
        return new OnHandle<U, W>(UpdatedField.find(holder, name, type));
    }

    public abstract V get(T object);
    public abstract void set(T object, V next);
    public abstract void lazySet(T object, V next);
    public abstract boolean compareAndSet(T object, V expected, V next);
    public abstract boolean weakCompareAndSet(T object, V expected, V next);

    public V getAndSet(T object, V next) {
        return getAndUpdate(object, old -> next);
    }

    public final V getAndUpdate(T object, UnaryOperator<V> function) {
        while (true) {
            V old = get(object);
            if (compareAndSet(object, old, function.apply(old))) return old;
        }
    }

    public final V updateAndGet(T object, UnaryOperator<V> function) {
        while (true) {
            V old = get(object);
            V next = function.apply(old);
            if (compareAndSet(object, old, next)) return next;
        }
    }

    public final V getAndAccumulate(T object, V operand, BinaryOperator<V> function) {
        return getAndUpdate(object, old -> function.apply(old, operand));
    }

    public final V accumulateAndGet(T object, V operand, BinaryOperator<V> function) {
        return updateAndGet(object, old -> function.apply(old, operand));
    }

    private static final class OnHandle<T, V> extends AtomicReferenceFieldUpdater<T, V> {
        private final VarHandle field;

        OnHandle(VarHandle field) {
            this.field = field;
        }

        public V get(T object) {
            return (V) field.getVolatile(object);
        }

        public void set(T object, V next) {
            field.setVolatile(object, next);
        }

        public void lazySet(T object, V next) {
            field.setRelease(object, next);
        }

        public boolean compareAndSet(T object, V expected, V next) {
            return field.compareAndSet(object, expected, next);
        }

        public boolean weakCompareAndSet(T object, V expected, V next) {
            return field.weakCompareAndSetPlain(object, expected, next);
        }

        public V getAndSet(T object, V next) {
            return (V) field.getAndSet(object, next);
        }
    }
}
