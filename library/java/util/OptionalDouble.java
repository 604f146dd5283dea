package java.util;

import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/** A value of type double, or none. */
public final class OptionalDouble {
    private static final OptionalDouble EMPTY = new OptionalDouble(0);
    private final double value;

    private OptionalDouble(double value) {
        this.value = value;
    }

    public static OptionalDouble empty() {
        return EMPTY;
    }

    public static OptionalDouble of(double value) {
        return new OptionalDouble(value);
    }

    public boolean isPresent() {
        return this != EMPTY;
    }

    public boolean isEmpty() {
        return this == EMPTY;
    }

    public double getAsDouble() {
        if (isEmpty()) throw new NoSuchElementException("No value present");
        return value;
    }

    public double orElseThrow() {
        return getAsDouble();
    }

    public <X extends Throwable> double orElseThrow(Supplier<? extends X> failure) throws X {
        if (isEmpty()) throw failure.get();
        return value;
    }

    public double orElse(double fallback) {
        return isPresent() ? value : fallback;
    }

    public double orElseGet(DoubleSupplier fallback) {
        return isPresent() ? value : fallback.getAsDouble();
    }

    public void ifPresent(DoubleConsumer action) {
        if (isPresent()) action.accept(value);
    }

    public void ifPresentOrElse(DoubleConsumer action, Runnable otherwise) {
        if (isPresent())
            action.accept(value);
        else
            otherwise.run();
    }

    public boolean equals(Object other) {
        return other instanceof OptionalDouble that && isPresent() == that.isPresent()
                && Double.compare(value, that.value) == 0;
    }

    public int hashCode() {
        return Double.hashCode(value);
    }

    public String toString() {
        return isEmpty() ? "OptionalDouble.empty" : "OptionalDouble[" + value + "]";
    }
}
