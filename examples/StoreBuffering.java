import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.II_Result;

/** Each thread writes one field, then reads the other. Only volatile fields rule out 0, 0. */
public class StoreBuffering {
    @JCStressTest
    @Outcome(id = "0, 0", expect = Expect.ACCEPTABLE_INTERESTING, desc = "Each load passed its thread's store")
    @Outcome(expect = Expect.ACCEPTABLE, desc = "An interleaving")
    @State
    public static class Plain {
        int x, y;

        @Actor
        public void left(II_Result r) {
            x = 1;
            r.r1 = y;
        }

        @Actor
        public void right(II_Result r) {
            y = 1;
            r.r2 = x;
        }
    }

    @JCStressTest
    @Outcome(id = "0, 0", expect = Expect.FORBIDDEN, desc = "Each load passed its thread's store")
    @Outcome(expect = Expect.ACCEPTABLE, desc = "An interleaving")
    @State
    public static class Volatile {
        volatile int x, y;

        @Actor
        public void left(II_Result r) {
            x = 1;
            r.r1 = y;
        }

        @Actor
        public void right(II_Result r) {
            y = 1;
            r.r2 = x;
        }
    }
}
