package java.util.concurrent;

import java.lang.invoke.VarHandle;
import jfence.internal.Handles;

/** A count that the program may ask for. Those who add to it do not acquire, so it does not order them. */
final class Statistic {
    private static final VarHandle COUNT = Handles.field(Statistic.class, "count", long.class);

    private volatile long count;

    void increment() {
        COUNT.getAndAddRelease(this, 1L);
    }

    long get() {
        return count;
    }
}
