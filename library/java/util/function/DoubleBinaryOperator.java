package java.util.function;

/** Combines two {@code double} values. */
@FunctionalInterface
public interface DoubleBinaryOperator {
    double applyAsDouble(double left, double right);
}
