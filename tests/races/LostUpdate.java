// Broken: failed assertion, lost update under all
// Mended: passed under all

import java.util.concurrent.atomic.*;

/** An increment of a volatile is two accesses. */
public class LostUpdate {
    public static class Broken {
        static final AtomicInteger count = new AtomicInteger();

        static void increment() { count.set(count.get() + 1); }

        public static void main(String[] args) throws InterruptedException {
            Thread other = new Thread(() -> increment());
            other.start();
            increment();
            other.join();
            assert count.get() == 2 : "lost an update";
        }
    }

    public static class Mended {
        static final AtomicInteger count = new AtomicInteger();

        static void increment() { count.incrementAndGet(); }

        public static void main(String[] args) throws InterruptedException {
            Thread other = new Thread(() -> increment());
            other.start();
            increment();
            other.join();
            assert count.get() == 2 : "lost an update";
        }
    }
}
