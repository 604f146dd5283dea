package java.util.concurrent;

import java.util.concurrent.atomic.LongAdder;

/** A count that the program may ask for. */
final class Statistic {
    private final LongAdder count = new LongAdder();

    void increment() {
        count.increment();
    }

    long get() {
        return count.sum();
    }
}
