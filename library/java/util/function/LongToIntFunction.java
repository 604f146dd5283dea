package java.util.function;

/** Maps a {@code long} to {@code int}. */
@FunctionalInterface
public interface LongToIntFunction {
    int applyAsInt(long value);
}
