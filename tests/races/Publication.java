// Broken: forbidden outcome under java aarch64 aarch64-acqrel riscv64 ppc64
// Broken: passed under sc x86-64
// Mended: passed under all

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** A race may publish an object only if its fields are final. */
public class Publication {
    @JCStressTest
    @Outcome(id = {"-1", "3"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Broken {
        static class Point {
            int x;
            int[] more;

            Point(int x) {
                more = new int[] {x + 1};
                this.x = x;
            }

            int sum() {
                int[] rest = more;
                return x + (rest == null ? 0 : rest[0]);
            }
        }

        Point shared;

        @Actor public void writer() { shared = new Point(1); }

        @Actor public void reader(I_Result r) {
            Point seen = shared;
            r.r1 = seen == null ? -1 : seen.sum();
        }
    }

    @JCStressTest
    @Outcome(id = {"-1", "3"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Mended {
        static class Point {
            final int x;
            final int[] more;

            Point(int x) {
                more = new int[] {x + 1};
                this.x = x;
            }

            int sum() {
                int[] rest = more;
                return x + (rest == null ? 0 : rest[0]);
            }
        }

        Point shared;

        @Actor public void writer() { shared = new Point(1); }

        @Actor public void reader(I_Result r) {
            Point seen = shared;
            r.r1 = seen == null ? -1 : seen.sum();
        }
    }
}
