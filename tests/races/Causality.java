// Allowed*: forbidden outcome under java
// Allowed*: passed under sc
// Forbidden*: passed under all

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Java allows what a compiler can do by seeing through a dependency, and nothing out of thin air. */
public class Causality {
    @JCStressTest
    @Outcome(id = "1, 1", expect = Expect.FORBIDDEN)
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class AllowedRangeAnalysis {
        int x, y;

        @Actor public void actor1(II_Result r) { int r1 = x; if (r1 >= 0) y = 1; r.r1 = r1; }
        @Actor public void actor2(II_Result r) { int r2 = y; x = r2; r.r2 = r2; }
    }

    @JCStressTest
    @Outcome(id = "1, 1", expect = Expect.FORBIDDEN)
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class AllowedCancelledReads {
        int x, y;

        @Actor public void actor1(II_Result r) { int r1 = x; y = 1 + r1 - x; r.r1 = r1; }
        @Actor public void actor2(II_Result r) { int r2 = y; x = r2; r.r2 = r2; }
    }

    @JCStressTest
    @Outcome(id = "1, 1", expect = Expect.FORBIDDEN)
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class AllowedMergedReads {
        int x, y;

        @Actor public void actor1(II_Result r) { int r1 = x, again = x; if (r1 == again) y = 1; r.r1 = r1; }
        @Actor public void actor2(II_Result r) { int r2 = y; x = r2; r.r2 = r2; }
    }

    @JCStressTest
    @Outcome(id = "1, 1", expect = Expect.FORBIDDEN)
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class AllowedEitherBranch {
        int x, y;

        @Actor public void actor1(II_Result r) { int r1 = x; if (r1 == 1) y = 1; r.r1 = r1; }
        @Actor public void actor2(II_Result r) { int r2 = y; if (r2 == 1) x = 1; if (r2 == 0) x = 1; r.r2 = r2; }
    }

    @JCStressTest
    @Outcome(id = "1, 1", expect = Expect.FORBIDDEN)
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class AllowedAlgebra {
        int x, y;

        @Actor public void actor1(II_Result r) { int r1 = x; y = 1 + r1 * r1 - r1; r.r1 = r1; }
        @Actor public void actor2(II_Result r) { int r2 = y; x = r2; r.r2 = r2; }
    }

    @JCStressTest
    @Outcome(id = "1, 1", expect = Expect.FORBIDDEN)
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class AllowedAfterBranch {
        int x, y, z;

        @Actor public void actor1(II_Result r) { int r1 = x; if (r1 == 1) z = 1; y = 1; r.r1 = r1; }
        @Actor public void actor2(II_Result r) { int r2 = y; x = r2; r.r2 = r2; }
    }

    @JCStressTest
    @Outcome(id = "2, 1", expect = Expect.FORBIDDEN)
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class AllowedOneVariable {
        int x;

        @Actor public void actor1(II_Result r) { r.r1 = x; x = 1; }
        @Actor public void actor2(II_Result r) { r.r2 = x; x = 2; }
    }

    @JCStressTest
    @Outcome(id = "1, 1", expect = Expect.FORBIDDEN)
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class AllowedLongChain {
        int x, y, z, w;

        @Actor public void actor1(II_Result r) { int r1 = z; w = r1; int r2 = x; y = r2; r.r1 = r1 & r2; }
        @Actor public void actor2(II_Result r) { int r4 = w, r3 = y; z = r3; x = 1; r.r2 = r3 & r4; }
    }

    @JCStressTest
    @Outcome(id = "1, 1", expect = Expect.FORBIDDEN)
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class ForbiddenThinAir {
        int x, y;

        @Actor public void actor1(II_Result r) { int r1 = x; y = r1; r.r1 = r1; }
        @Actor public void actor2(II_Result r) { int r2 = y; x = r2; r.r2 = r2; }
    }

    @JCStressTest
    @Outcome(id = "1, 1", expect = Expect.FORBIDDEN)
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class ForbiddenGuarded {
        int x, y;

        @Actor public void actor1(II_Result r) { int r1 = x; if (r1 == 1) y = 1; r.r1 = r1; }
        @Actor public void actor2(II_Result r) { int r2 = y; if (r2 == 1) x = 1; r.r2 = r2; }
    }

    @JCStressTest
    @Outcome(id = "1, 0", expect = Expect.FORBIDDEN)
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class ForbiddenBorrowedValue {
        int x, y, z;

        @Actor public void actor1(II_Result r) { int r1 = x; y = r1; r.r1 = r1; }
        @Actor public void actor2(II_Result r) { x = y; }
        @Actor public void actor3(II_Result r) { z = 1; }
        @Actor public void actor4(II_Result r) { int r3 = z; x = r3; r.r2 = r3; }
    }

    @JCStressTest
    @Outcome(id = "1, 0", expect = Expect.FORBIDDEN)
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class ForbiddenBorrowedBranch {
        int x, y, z;

        @Actor public void actor1(II_Result r) { int r1 = x; if (r1 == 1) y = 1; r.r1 = r1; }
        @Actor public void actor2(II_Result r) { if (y == 1) x = 1; }
        @Actor public void actor3(II_Result r) { z = 1; }
        @Actor public void actor4(II_Result r) { int r3 = z; if (r3 == 1) x = 1; r.r2 = r3; }
    }

    @JCStressTest
    @Outcome(id = "1, 1", expect = Expect.FORBIDDEN)
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class ForbiddenSynchronised {
        int x, y;
        volatile int v;

        @Actor public void actor1(II_Result r) { int r1 = x; if (r1 == 0) v = 1; else y = 1; r.r1 = r1; }
        @Actor public void actor2(II_Result r) { int r2; do { r2 = y; } while (v + r2 == 0); x = 1; r.r2 = r2; }
    }
}
