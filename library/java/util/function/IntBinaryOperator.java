package java.util.function;

/** Combines two {@code int} values. */
@FunctionalInterface
public interface IntBinaryOperator {
    int applyAsInt(int left, int right);
}
