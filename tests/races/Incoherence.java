// Broken: forbidden outcome under java
// Broken: passed under sc x86-64 aarch64 ppc64
// Mended: passed under all

import java.util.concurrent.atomic.*;
import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Two plain reads may see a write and then not see it. */
public class Incoherence {
    @JCStressTest
    @Outcome(id = {"0, 0", "0, 1", "1, 1"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Broken {
        final AtomicInteger x = new AtomicInteger();

        @Actor public void writer() { x.setOpaque(1); }

        @Actor public void reader(II_Result r) {
            r.r1 = x.getPlain();
            r.r2 = x.getPlain();
        }
    }

    @JCStressTest
    @Outcome(id = {"0, 0", "0, 1", "1, 1"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Mended {
        final AtomicInteger x = new AtomicInteger();

        @Actor public void writer() { x.setOpaque(1); }

        @Actor public void reader(II_Result r) {
            r.r1 = x.getOpaque();
            r.r2 = x.getOpaque();
        }
    }
}
