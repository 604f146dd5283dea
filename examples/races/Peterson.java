// Broken: forbidden outcome under java x86-64 aarch64 aarch64-acqrel riscv64 ppc64
// Broken: passed under sc
// Mended: passed under all

import java.util.concurrent.atomic.*;
import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Peterson's lock needs each thread's stores before its loads. */
public class Peterson {
    @JCStressTest
    @Outcome(id = {"2"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Broken {
        final AtomicIntegerArray wants = new AtomicIntegerArray(2);
        final AtomicInteger turn = new AtomicInteger();
        int count;

        void increment(int me) {
            wants.setRelease(me, 1);
            turn.setRelease(1 - me);
            while (wants.getAcquire(1 - me) == 1 && turn.getAcquire() == 1 - me) Thread.onSpinWait();
            count++;
            wants.setRelease(me, 0);
        }

        @Actor public void first() { increment(0); }
        @Actor public void second() { increment(1); }
        @Arbiter public void total(I_Result r) { r.r1 = count; }
    }

    @JCStressTest
    @Outcome(id = {"2"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Mended {
        final AtomicIntegerArray wants = new AtomicIntegerArray(2);
        final AtomicInteger turn = new AtomicInteger();
        int count;

        void increment(int me) {
            wants.set(me, 1);
            turn.set(1 - me);
            while (wants.get(1 - me) == 1 && turn.get() == 1 - me) Thread.onSpinWait();
            count++;
            wants.set(me, 0);
        }

        @Actor public void first() { increment(0); }
        @Actor public void second() { increment(1); }
        @Arbiter public void total(I_Result r) { r.r1 = count; }
    }
}
