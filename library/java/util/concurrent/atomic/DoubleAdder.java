package java.util.concurrent.atomic;

import java.io.Serializable;

/** A sum of doubles from many threads. */
public class DoubleAdder extends Number implements Serializable {
    private final DoubleAccumulator total = new DoubleAccumulator((a, b) -> a + b, 0);

    public DoubleAdder() {}

    public void add(double step) {
        total.accumulate(step);
    }

    public double sum() {
        return total.get();
    }

    public void reset() {
        total.reset();
    }

    public double sumThenReset() {
        return total.getThenReset();
    }

    public int intValue() {
        return total.intValue();
    }

    public long longValue() {
        return total.longValue();
    }

    public float floatValue() {
        return total.floatValue();
    }

    public double doubleValue() {
        return sum();
    }

    public String toString() {
        return total.toString();
    }
}
