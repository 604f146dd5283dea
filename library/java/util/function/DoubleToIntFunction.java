package java.util.function;

/** Maps a {@code double} to {@code int}. */
@FunctionalInterface
public interface DoubleToIntFunction {
    int applyAsInt(double value);
}
