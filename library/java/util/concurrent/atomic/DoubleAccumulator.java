package java.util.concurrent.atomic;

import java.io.Serializable;
import java.util.function.DoubleBinaryOperator;

/** Folds values from many threads into one, which it keeps as bits. */
public class DoubleAccumulator extends Number implements Serializable {
    private final LongAccumulator bits;

    public DoubleAccumulator(DoubleBinaryOperator function, double identity) {
        bits = new LongAccumulator((a, b)
                                           -> Double.doubleToRawLongBits(function.applyAsDouble(
                                                   Double.longBitsToDouble(a), Double.longBitsToDouble(b))),
                Double.doubleToRawLongBits(identity));
    }

    public void accumulate(double operand) {
        bits.accumulate(Double.doubleToRawLongBits(operand));
    }

    public double get() {
        return Double.longBitsToDouble(bits.get());
    }

    public void reset() {
        bits.reset();
    }

    public double getThenReset() {
        return Double.longBitsToDouble(bits.getThenReset());
    }

    public int intValue() {
        return (int) get();
    }

    public long longValue() {
        return (long) get();
    }

    public float floatValue() {
        return (float) get();
    }

    public double doubleValue() {
        return get();
    }

    public String toString() {
        return String.valueOf(get());
    }
}
