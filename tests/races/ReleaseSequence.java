// Carried: passed under all
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.I_Result;

public class ReleaseSequence {
    /** An update by the releasing thread carries the release on. */
    @JCStressTest
    @Outcome(id = {"1", "12"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Carried {
        final AtomicInteger flag = new AtomicInteger();
        int data, mark;

        @Actor
        public void first() {
            data = 1;
            flag.setRelease(1);
            flag.compareAndExchangeAcquire(1, 2);
        }

        @Actor
        public void second() {
            if (flag.getAcquire() == 2) {
                data = 2;
                mark = 10;
            }
        }

        @Arbiter
        public void after(I_Result r) { r.r1 = mark + data; }
    }
}
