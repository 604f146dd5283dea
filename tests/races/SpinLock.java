// Broken: forbidden outcome under java aarch64 aarch64-acqrel riscv64 ppc64
// Broken: passed under sc x86-64
// Mended: passed under all

import java.util.concurrent.atomic.*;
import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** A test-and-set lock needs to acquire and to release. */
public class SpinLock {
    @JCStressTest
    @Outcome(id = {"3"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Broken {
        final AtomicBoolean held = new AtomicBoolean();
        int count;

        void increment() {
            while (held.getAndSet(true)) Thread.onSpinWait();
            count++;
            held.setOpaque(false);
        }

        @Actor public void first() { increment(); }
        @Actor public void second() { increment(); }
        @Actor public void third() { increment(); }
        @Arbiter public void total(I_Result r) { r.r1 = count; }
    }

    @JCStressTest
    @Outcome(id = {"3"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Mended {
        final AtomicBoolean held = new AtomicBoolean();
        int count;

        void increment() {
            while (held.getAndSet(true)) Thread.onSpinWait();
            count++;
            held.setRelease(false);
        }

        @Actor public void first() { increment(); }
        @Actor public void second() { increment(); }
        @Actor public void third() { increment(); }
        @Arbiter public void total(I_Result r) { r.r1 = count; }
    }
}
