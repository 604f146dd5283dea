// Broken: forbidden outcome under java aarch64 aarch64-acqrel riscv64 ppc64
// Broken: passed under sc x86-64
// Mended: passed under all

import java.lang.invoke.VarHandle;
import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** A seqlock's reader needs a fence between its reads and the second look at the version. */
public class Seqlock {
    @JCStressTest
    @Outcome(id = {"0, 0", "1, 1"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Broken {
        volatile int version;
        int x, y;

        @Actor public void writer() {
            version = 1;
            VarHandle.storeStoreFence();
            x = 1;
            y = 1;
            version = 2;
        }

        @Actor public void reader(II_Result r) {
            int before;
            do {
                before = version;
                r.r1 = x;
                r.r2 = y;
            } while (before % 2 != 0 || before != version);
        }
    }

    @JCStressTest
    @Outcome(id = {"0, 0", "1, 1"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Mended {
        volatile int version;
        int x, y;

        @Actor public void writer() {
            version = 1;
            VarHandle.storeStoreFence();
            x = 1;
            y = 1;
            version = 2;
        }

        @Actor public void reader(II_Result r) {
            int before;
            do {
                before = version;
                r.r1 = x;
                r.r2 = y;
                VarHandle.acquireFence();
            } while (before % 2 != 0 || before != version);
        }
    }
}
