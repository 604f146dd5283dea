import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** What the litmus tests leave out: forwarding, address dependencies, atomic updates and monitors. */
public class Machinery {
    @JCStressTest
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class Forwarding {
        final AtomicInteger x = new AtomicInteger(), y = new AtomicInteger();

        @Actor
        public void left(IIII_Result r) {
            x.setOpaque(1);
            r.r1 = x.getAcquire();
            r.r2 = y.getOpaque();
        }

        @Actor
        public void right(IIII_Result r) {
            y.setOpaque(1);
            r.r3 = y.getAcquire();
            r.r4 = x.getOpaque();
        }
    }

    @JCStressTest
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class Address {
        final int[] cells = new int[2];
        int index;

        @Actor
        public void writer() {
            cells[1] = 7;
            VarHandle.storeStoreFence();
            index = 1;
        }

        @Actor
        public void reader(III_Result r) {
            int seen = index;
            r.r1 = seen;
            r.r2 = cells[1];
            r.r3 = cells[seen];
        }
    }

    @JCStressTest
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class Updates {
        final AtomicInteger count = new AtomicInteger();
        int x, y;

        @Actor
        public void left(IIII_Result r) {
            x = 1;
            r.r1 = count.getAndIncrement();
            r.r2 = y;
        }

        @Actor
        public void right(IIII_Result r) {
            y = 1;
            r.r3 = count.compareAndExchangeRelease(0, 5);
            r.r4 = x;
        }
    }

    @JCStressTest
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class Monitors {
        int x, y;

        @Actor
        public void writer() {
            synchronized (this) {
                x = 1;
                y = 1;
            }
        }

        @Actor
        public void locker(III_Result r) {
            synchronized (this) {
                r.r1 = x + y;
            }
        }

        @Actor
        public void intruder(III_Result r) {
            r.r2 = y;
            VarHandle.acquireFence();
            r.r3 = x;
        }
    }
}
