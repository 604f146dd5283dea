// Broken: forbidden outcome under sc java aarch64
// Broken: passed under x86-64
// Mended: passed under all

import java.util.concurrent.atomic.*;
import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** A weak compare-and-set may fail for no reason. */
public class WeakUpdate {
    @JCStressTest
    @Outcome(id = {"1"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Broken {
        final AtomicInteger x = new AtomicInteger();

        @Actor public void actor() { if (!x.weakCompareAndSetVolatile(0, 1)) {} }
        @Arbiter public void total(I_Result r) { r.r1 = x.get(); }
    }

    @JCStressTest
    @Outcome(id = {"1"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Mended {
        final AtomicInteger x = new AtomicInteger();

        @Actor public void actor() { while (!x.weakCompareAndSetVolatile(0, 1)) {} }
        @Arbiter public void total(I_Result r) { r.r1 = x.get(); }
    }
}
