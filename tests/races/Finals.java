// Broken*: forbidden outcome under java
// Mended*: passed under all

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** What JLS 17.5.1 and 17.7 promise, and no more. */
public class Finals {
    static class Base { final int[] cells = new int[1]; }

    static class Box {
        final int[] cells;

        Box(int[] cells) { this.cells = cells; }
    }

    @JCStressTest
    @Outcome(id = {"-1", "1"}, expect = Expect.ACCEPTABLE)
    @State
    public static class BrokenAfterSuper {
        static class Late extends Base {
            final int own;

            Late() { cells[0] = 1; own = 1; }
        }

        Late late;

        @Actor public void writer() { late = new Late(); }
        @Actor public void reader(I_Result r) { Late seen = late; r.r1 = seen == null ? -1 : seen.cells[0]; }
    }

    @JCStressTest
    @Outcome(id = {"-1", "1"}, expect = Expect.ACCEPTABLE)
    @State
    public static class BrokenKnownBefore {
        final int[] known = new int[1];
        Box box;

        @Actor public void writer() { known[0] = 1; box = new Box(known); }

        @Actor public void reader(I_Result r) {
            int[] mine = known;
            Box seen = box;
            r.r1 = seen != null && seen.cells == mine ? seen.cells[0] : -1;
        }
    }

    @JCStressTest
    @Outcome(id = {"-1", "1"}, expect = Expect.ACCEPTABLE)
    @State
    public static class BrokenLeakedBefore {
        int[] leaked;
        Box box;

        @Actor public void writer() { int[] cells = new int[1]; leaked = cells; cells[0] = 1; box = new Box(cells); }

        @Actor public void reader(I_Result r) {
            int[] early = leaked;
            Box seen = box;
            r.r1 = seen == null || early == null ? -1 : seen.cells[0];
        }
    }

    @JCStressTest
    @Outcome(id = {"-1", "2"}, expect = Expect.ACCEPTABLE)
    @State
    public static class MendedOnlyPath {
        Box box;

        @Actor public void writer() { box = new Box(new int[] {1}); }
        @Actor public void reader(I_Result r) { Box seen = box; r.r1 = seen == null ? -1 : seen.cells[0] + seen.cells[0]; }
    }

    @JCStressTest
    @Outcome(id = {"-1", "4294967297"}, expect = Expect.ACCEPTABLE)
    @State
    public static class BrokenMixedHalves {
        long wide;

        @Actor public void first() { wide = -1; }
        @Actor public void second() { wide = 0x1_0000_0001L; }
        @Arbiter public void last(J_Result r) { r.r1 = wide; }
    }

    @JCStressTest
    @Outcome(id = "1, 1", expect = Expect.FORBIDDEN)
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class BrokenCancellingReads {
        int x, y, z;

        @Actor public void first(II_Result r) { int a = x, b = y; z = 1 + a - b; r.r1 = a; r.r2 = b; }
        @Actor public void second() { int c = z; x = c; y = c; }
    }

    @JCStressTest
    @Outcome(id = "0, 0", expect = Expect.ACCEPTABLE)
    @State
    public static class MendedNoThinAir {
        int x, y, z;

        @Actor public void first(II_Result r) { int a = x, b = y; z = a + b; r.r1 = a; r.r2 = b; }
        @Actor public void second() { int c = z; x = c; y = c; }
    }
}
