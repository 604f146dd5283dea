// Broken: forbidden outcome under java
// Broken: passed under sc x86-64 aarch64
// Mended: passed under all

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** A plain long may be read in halves. */
public class Tearing {
    @JCStressTest
    @Outcome(id = {"0", "-1"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Broken {
        long wide;

        @Actor public void writer() { wide = -1; }
        @Actor public void reader(J_Result r) { r.r1 = wide; }
    }

    @JCStressTest
    @Outcome(id = {"0", "-1"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Mended {
        volatile long wide;

        @Actor public void writer() { wide = -1; }
        @Actor public void reader(J_Result r) { r.r1 = wide; }
    }
}
