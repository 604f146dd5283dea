package java.lang;

import java.util.function.Supplier;
import jfence.internal.Vm;

/** A variable of which each thread has its own copy. */
public class ThreadLocal<T> {
    final int hash = Vm.identityHashCode(this);

    public ThreadLocal() {}

    public static <S> ThreadLocal<S> withInitial(Supplier<? extends S> supplier) {
        if (supplier == null) throw new NullPointerException();
        return new ThreadLocal<S>() {
            protected S initialValue() {
                return supplier.get();
            }
        };
    }

    protected T initialValue() {
        return null;
    }

    public T get() {
        ThreadLocalTable.Slot slot = table().find(this);
        if (slot != null) return (T) slot.value;
        T value = initialValue();
        table().put(this, value);
        return value;
    }

    public void set(T value) {
        table().put(this, value);
    }

    public void remove() {
        table().remove(this);
    }

    private static ThreadLocalTable table() {
        Thread thread = Vm.currentThread();
        if (thread.locals == null) thread.locals = new ThreadLocalTable();
        return thread.locals;
    }
}
