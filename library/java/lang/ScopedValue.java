package java.lang;

import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Supplier;

/** A value that a thread sees for the length of one call. */
public final class ScopedValue<T> {
    @FunctionalInterface
    public interface CallableOp<T, X extends Throwable> {
        T call() throws X;
    }

    /** A list of bindings, the latest first. */
    public static final class Carrier {
        private final ScopedValue<?> key;
        private final Object value;
        private final Carrier earlier;

        private Carrier(ScopedValue<?> key, Object value, Carrier earlier) {
            this.key = Objects.requireNonNull(key);
            this.value = value;
            this.earlier = earlier;
        }

        public <T> Carrier where(ScopedValue<T> key, T value) {
            return new Carrier(key, value, this);
        }

        public <T> T get(ScopedValue<T> key) {
            Carrier binding = key.among(this);
            if (binding == null) throw new NoSuchElementException("No mapping present");
            return (T) binding.value;
        }

        private Carrier over(Carrier outer) {
            return outer == null ? this : new Carrier(key, value, earlier == null ? outer : earlier.over(outer));
        }

        public <R, X extends Throwable> R call(CallableOp<? extends R, X> work) throws X {
            Thread thread = Thread.currentThread();
            Carrier outer = (Carrier) thread.scopedValues;
            thread.scopedValues = over(outer);
            try {
                return work.call();
            } finally {
                thread.scopedValues = outer;
            }
        }

        public void run(Runnable work) {
            this.<Void, RuntimeException>call(() -> {
                work.run();
                return null;
            });
        }
    }

    private ScopedValue() {}

    public static <T> ScopedValue<T> newInstance() {
        return new ScopedValue<T>();
    }

    public static <T> Carrier where(ScopedValue<T> key, T value) {
        return new Carrier(key, value, null);
    }

    private Carrier among(Carrier bindings) {
        while (bindings != null && bindings.key != this) bindings = bindings.earlier;
        return bindings;
    }

    private Carrier binding() {
        return among((Carrier) Thread.currentThread().scopedValues);
    }

    public boolean isBound() {
        return binding() != null;
    }

    public T get() {
        Carrier binding = binding();
        if (binding == null) throw new NoSuchElementException("ScopedValue not bound");
        return (T) binding.value;
    }

    public T orElse(T other) {
        Objects.requireNonNull(other);
        return isBound() ? get() : other;
    }

    public <X extends Throwable> T orElseThrow(Supplier<? extends X> failure) throws X {
        Objects.requireNonNull(failure);
        if (!isBound()) throw failure.get();
        return get();
    }

    public int hashCode() {
        return super.hashCode();
    }
}
