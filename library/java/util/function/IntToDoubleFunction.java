package java.util.function;

/** Maps an {@code int} to {@code double}. */
@FunctionalInterface
public interface IntToDoubleFunction {
    double applyAsDouble(int value);
}
