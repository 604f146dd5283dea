package java.util.function;

/** Combines two {@code long} values. */
@FunctionalInterface
public interface LongBinaryOperator {
    long applyAsLong(long left, long right);
}
