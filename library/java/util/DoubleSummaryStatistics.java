package java.util;

import java.util.function.DoubleConsumer;

/** The count, sum, least and greatest of some numbers. */
public class DoubleSummaryStatistics implements DoubleConsumer {
    private long count;
    private double sum;
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;
    /** What rounding has added to the sum, as in Kahan's summation. */
    private double excess;

    public DoubleSummaryStatistics() {}

    private void add(double value) {
        double step = value - excess;
        double next = sum + step;
        excess = Double.isFinite(next) ? next - sum - step : 0;
        sum = next;
    }

    public void accept(double value) {
        count++;
        add(value);
        min = Math.min(min, value);
        max = Math.max(max, value);
    }

    public void combine(DoubleSummaryStatistics other) {
        count += other.count;
        add(other.getSum());
        min = Math.min(min, other.min);
        max = Math.max(max, other.max);
    }

    public final long getCount() {
        return count;
    }

    public final double getSum() {
        return sum - excess;
    }

    public final double getMin() {
        return min;
    }

    public final double getMax() {
        return max;
    }

    public final double getAverage() {
        return count == 0 ? 0 : getSum() / (double) count;
    }

    public String toString() {
        return String.format("%s{count=%d, sum=%f, min=%f, average=%f, max=%f}", getClass().getSimpleName(), count,
                getSum(), min, getAverage(), max);
    }
}
