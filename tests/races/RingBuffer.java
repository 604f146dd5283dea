// Broken: forbidden outcome under java aarch64 aarch64-acqrel riscv64 ppc64
// Broken: passed under sc x86-64
// Mended: passed under all

import java.util.concurrent.atomic.*;
import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** An opaque store publishes nothing. */
public class RingBuffer {
    @JCStressTest
    @Outcome(id = {"7, 8"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Broken {
        final int[] slots = new int[2];
        final AtomicInteger tail = new AtomicInteger();

        @Actor public void producer() {
            for (int i = 0; i < 2; i++) {
                slots[i] = 7 + i;
                tail.setOpaque(i + 1);
            }
        }

        int take(int head) {
            while (tail.getAcquire() <= head) Thread.onSpinWait();
            return slots[head];
        }

        @Actor public void consumer(II_Result r) {
            r.r1 = take(0);
            r.r2 = take(1);
        }
    }

    @JCStressTest
    @Outcome(id = {"7, 8"}, expect = Expect.ACCEPTABLE)
    @State
    public static class Mended {
        final int[] slots = new int[2];
        final AtomicInteger tail = new AtomicInteger();

        @Actor public void producer() {
            for (int i = 0; i < 2; i++) {
                slots[i] = 7 + i;
                tail.setRelease(i + 1);
            }
        }

        int take(int head) {
            while (tail.getAcquire() <= head) Thread.onSpinWait();
            return slots[head];
        }

        @Actor public void consumer(II_Result r) {
            r.r1 = take(0);
            r.r2 = take(1);
        }
    }
}
