// Broken: forbidden outcome under java aarch64 aarch64-acqrel riscv64 ppc64
// Broken: passed under sc x86-64
// Mended: passed under all

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** A final field protects nothing that escapes the constructor. */
public class Escape {
    @JCStressTest
    @Outcome(id = {"-1", "1"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Broken {
        class Listener {
            final int id;

            Listener(int id) {
                this.id = id;
                registered = this;
            }
        }

        Listener registered;

        @Actor public void writer() { new Listener(1); }

        @Actor public void reader(I_Result r) {
            Listener seen = registered;
            r.r1 = seen == null ? -1 : seen.id;
        }
    }

    @JCStressTest
    @Outcome(id = {"-1", "1"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Mended {
        class Listener {
            final int id;

            Listener(int id) {
                this.id = id;
            }
        }

        Listener registered;

        @Actor public void writer() { registered = new Listener(1); }

        @Actor public void reader(I_Result r) {
            Listener seen = registered;
            r.r1 = seen == null ? -1 : seen.id;
        }
    }
}
