package java.util;

import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** A value of type long, or none. */
public final class OptionalLong {
    private static final OptionalLong EMPTY = new OptionalLong(0);
    private final long value;

    private OptionalLong(long value) {
        this.value = value;
    }

    public static OptionalLong empty() {
        return EMPTY;
    }

    public static OptionalLong of(long value) {
        return new OptionalLong(value);
    }

    public boolean isPresent() {
        return this != EMPTY;
    }

    public boolean isEmpty() {
        return this == EMPTY;
    }

    public long getAsLong() {
        if (isEmpty()) throw new NoSuchElementException("No value present");
        return value;
    }

    public long orElseThrow() {
        return getAsLong();
    }

    public <X extends Throwable> long orElseThrow(Supplier<? extends X> failure) throws X {
        if (isEmpty()) throw failure.get();
        return value;
    }

    public long orElse(long fallback) {
        return isPresent() ? value : fallback;
    }

    public long orElseGet(LongSupplier fallback) {
        return isPresent() ? value : fallback.getAsLong();
    }

    public void ifPresent(LongConsumer action) {
        if (isPresent()) action.accept(value);
    }

    public void ifPresentOrElse(LongConsumer action, Runnable otherwise) {
        if (isPresent())
            action.accept(value);
        else
            otherwise.run();
    }

    public boolean equals(Object other) {
        return other instanceof OptionalLong that && isPresent() == that.isPresent()
                && Long.compare(value, that.value) == 0;
    }

    public int hashCode() {
        return Long.hashCode(value);
    }

    public String toString() {
        return isEmpty() ? "OptionalLong.empty" : "OptionalLong[" + value + "]";
    }
}
