// Broken: deadlock under java x86-64 aarch64 aarch64-hotspot riscv64 ppc64
// Broken: passed under sc aarch64-acqrel
// Mended: passed under all

import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** A release store can pass the load that decides whether to wake the waiter. */
public class LazyWakeUp {
    public static class Broken {
        static final AtomicBoolean ready = new AtomicBoolean();
        static volatile Thread waiter;

        public static void main(String[] args) {
            new Thread(() -> {
                ready.lazySet(true);
                Thread parked = waiter;
                if (parked != null) LockSupport.unpark(parked);
            }).start();
            waiter = Thread.currentThread();
            while (!ready.get()) LockSupport.park();
        }
    }

    public static class Mended {
        static final AtomicBoolean ready = new AtomicBoolean();
        static volatile Thread waiter;

        public static void main(String[] args) {
            new Thread(() -> {
                ready.set(true);
                Thread parked = waiter;
                if (parked != null) LockSupport.unpark(parked);
            }).start();
            waiter = Thread.currentThread();
            while (!ready.get()) LockSupport.park();
        }
    }
}
