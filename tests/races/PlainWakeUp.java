// Broken: forbidden outcome under java aarch64-acqrel
// Broken: passed under sc x86-64 aarch64
// Mended: passed under all
// PlainFlag: forbidden outcome under java

import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import org.openjdk.jcstress.annotations.*;

/** A compare-and-set does not keep a later plain read after its write. */
public class PlainWakeUp {
    @JCStressTest(Mode.Termination)
    @Outcome(id = {"TERMINATED"}, expect = Expect.ACCEPTABLE)
    public static class Broken {
        final AtomicInteger state = new AtomicInteger();
        final AtomicReference<Thread> waiter = new AtomicReference<>();

        @Actor public void sleeper() {
            waiter.set(Thread.currentThread());
            while (state.get() == 0) LockSupport.park();
        }

        @Signal public void waker() {
            state.compareAndSet(0, 1);
            LockSupport.unpark(waiter.getPlain());
        }
    }

    @JCStressTest(Mode.Termination)
    @Outcome(id = {"TERMINATED"}, expect = Expect.ACCEPTABLE)
    public static class Mended {
        final AtomicInteger state = new AtomicInteger();
        final AtomicReference<Thread> waiter = new AtomicReference<>();

        @Actor public void sleeper() {
            waiter.set(Thread.currentThread());
            while (state.get() == 0) LockSupport.park();
        }

        @Signal public void waker() {
            state.compareAndSet(0, 1);
            LockSupport.unpark(waiter.get());
        }
    }

    /** Nor does a permit order a plain access. */
    @JCStressTest(Mode.Termination)
    @Outcome(id = {"TERMINATED"}, expect = Expect.ACCEPTABLE)
    public static class PlainFlag {
        boolean done;

        @Actor public void sleeper() { while (!done) LockSupport.park(); }
        @Signal public void waker(Thread sleeper) { done = true; LockSupport.unpark(sleeper); }
    }
}
