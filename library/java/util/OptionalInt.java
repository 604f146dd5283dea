package java.util;

import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** A value of type int, or none. */
public final class OptionalInt {
    private static final OptionalInt EMPTY = new OptionalInt(0);
    private final int value;

    private OptionalInt(int value) {
        this.value = value;
    }

    public static OptionalInt empty() {
        return EMPTY;
    }

    public static OptionalInt of(int value) {
        return new OptionalInt(value);
    }

    public boolean isPresent() {
        return this != EMPTY;
    }

    public boolean isEmpty() {
        return this == EMPTY;
    }

    public int getAsInt() {
        if (isEmpty()) throw new NoSuchElementException("No value present");
        return value;
    }

    public int orElseThrow() {
        return getAsInt();
    }

    public <X extends Throwable> int orElseThrow(Supplier<? extends X> failure) throws X {
        if (isEmpty()) throw failure.get();
        return value;
    }

    public int orElse(int fallback) {
        return isPresent() ? value : fallback;
    }

    public int orElseGet(IntSupplier fallback) {
        return isPresent() ? value : fallback.getAsInt();
    }

    public void ifPresent(IntConsumer action) {
        if (isPresent()) action.accept(value);
    }

    public void ifPresentOrElse(IntConsumer action, Runnable otherwise) {
        if (isPresent())
            action.accept(value);
        else
            otherwise.run();
    }

    public boolean equals(Object other) {
        return other instanceof OptionalInt that && isPresent() == that.isPresent()
                && Integer.compare(value, that.value) == 0;
    }

    public int hashCode() {
        return Integer.hashCode(value);
    }

    public String toString() {
        return isEmpty() ? "OptionalInt.empty" : "OptionalInt[" + value + "]";
    }
}
