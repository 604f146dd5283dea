package java.util.function;

/** Maps a {@code double} to {@code long}. */
@FunctionalInterface
public interface DoubleToLongFunction {
    long applyAsLong(double value);
}
