// Broken: forbidden outcome under java aarch64-acqrel
// Broken: passed under sc x86-64
// Mended: passed under all

import java.util.concurrent.atomic.*;
import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** A compare-and-set that fails is only a read, and releases nothing. */
public class FailedPublish {
    @JCStressTest
    @Outcome(id = {"0, 1", "1, 0", "1, 1"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Broken {
        final AtomicBoolean scheduled = new AtomicBoolean(true);
        int work;

        /** Gives 1 if it must run the work itself. */
        @Actor public void producer(II_Result r) {
            work = 1;
            r.r1 = scheduled.compareAndSet(false, true) ? 1 : 0;
        }

        @Actor public void consumer(II_Result r) {
            scheduled.getAndSet(false);
            r.r2 = work;
        }
    }

    @JCStressTest
    @Outcome(id = {"0, 1", "1, 0", "1, 1"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Mended {
        final AtomicBoolean scheduled = new AtomicBoolean(true);
        int work;

        /** Gives 1 if it must run the work itself. */
        @Actor public void producer(II_Result r) {
            work = 1;
            r.r1 = !scheduled.getAndSet(true) ? 1 : 0;
        }

        @Actor public void consumer(II_Result r) {
            scheduled.getAndSet(false);
            r.r2 = work;
        }
    }
}
