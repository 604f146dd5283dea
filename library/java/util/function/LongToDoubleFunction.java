package java.util.function;

/** Maps a {@code long} to {@code double}. */
@FunctionalInterface
public interface LongToDoubleFunction {
    double applyAsDouble(long value);
}
