// Mended*: passed under sc java aarch64
// Broken*: failed assertion under sc java
// Woken*: failed assertion under java
// Endless: endless spin under sc java
// Hoisted: data race, endless spin under java

import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Loops that count their spins, their failures or their wake-ups. */
public class Spins {
    static final AtomicInteger word = new AtomicInteger(), failures = new AtomicInteger();
    static final Object lock = new Object();
    static volatile boolean open;
    static boolean plain;
    static long spun;

    static void openSoon() { new Thread(() -> open = true).start(); }

    static void notifySoon() { new Thread(() -> { synchronized (lock) { plain = true; lock.notify(); } }).start(); }

    public static class MendedPrintsCount {
        public static void main(String[] args) {
            openSoon();
            int spins = 0;
            while (!open) { spins++; spun += 2; }
            System.out.print(spins + " " + spun);
        }
    }

    public static class MendedSharedCounts {
        public static void main(String[] args) throws Exception {
            Thread counter = new Thread(() -> { while (!open) { spun++; failures.incrementAndGet(); } });
            counter.start();
            open = true;
            counter.join();
            assert spun >= 0;
            System.out.print(failures.get());
        }
    }

    public static class BrokenWatchesCount {
        public static void main(String[] args) {
            new Thread(() -> { while (!open) failures.incrementAndGet(); }).start();
            int seen = failures.get();
            open = true;
            assert seen != 9;
        }
    }

    public static class Endless {
        public static void main(String[] args) {
            new Thread(() -> { while (!open) failures.incrementAndGet(); }).start();
            System.out.print(failures.get());
        }
    }

    public static class BrokenTestsCount {
        public static void main(String[] args) {
            openSoon();
            int spins = 0;
            while (!open) spins++;
            assert spins != 70;
        }
    }

    public static class BrokenGivesUp {
        public static void main(String[] args) {
            openSoon();
            for (int spins = 0; !open; spins++) assert spins < 100;
        }
    }

    public static class MendedParksLater {
        public static void main(String[] args) {
            openSoon();
            for (int spins = 0; !open; spins++) {
                if (spins < 50) Thread.onSpinWait(); else LockSupport.parkNanos(1000);
            }
        }
    }

    public static class MendedYieldsNowAndThen {
        public static void main(String[] args) {
            openSoon();
            for (int spins = 1; !open; spins++) {
                if (spins % 64 == 0) Thread.yield();
            }
        }
    }

    public static class MendedBacksOff {
        public static void main(String[] args) throws Exception {
            openSoon();
            java.util.Random random = new java.util.Random();
            for (int most = 1; !open; most = Math.min(2 * most, 16)) Thread.sleep(random.nextInt(most));
        }
    }

    public static class Hoisted {
        public static void main(String[] args) {
            new Thread(() -> plain = true).start();
            while (!plain) spun++;
        }
    }

    public static class BrokenFewAttempts {
        public static void main(String[] args) {
            int attempts = 0;
            while (attempts < 10 && !word.weakCompareAndSetVolatile(0, 1)) attempts++;
            assert word.get() == 1;
        }
    }

    public static class MendedWeakPush {
        static class Node { Node next; }

        static final AtomicReference<Node> top = new AtomicReference<>();

        static void push() {
            Node node = new Node();
            do node.next = top.get(); while (!top.weakCompareAndSetVolatile(node.next, node));
        }

        public static void main(String[] args) throws Exception {
            Thread other = new Thread(MendedWeakPush::push);
            other.start();
            push();
            other.join();
            assert top.get().next.next == null;
        }
    }

    public static class WokenOften {
        public static void main(String[] args) throws Exception {
            notifySoon();
            synchronized (lock) {
                for (int wakeUps = 0; !plain; wakeUps++) {
                    assert wakeUps < 5;
                    lock.wait();
                }
            }
        }
    }

    public static class WokenAlone {
        public static void main(String[] args) {
            long start = System.nanoTime();
            LockSupport.parkNanos(5_000_000_000L);
            assert System.nanoTime() - start >= 5_000_000_000L;
        }
    }

    public static class MendedSaysThatItWaits {
        public static void main(String[] args) throws Exception {
            notifySoon();
            synchronized (lock) {
                int wakeUps = 0;
                while (!plain) {
                    System.out.println("waiting");
                    lock.wait();
                    wakeUps++;
                }
                System.out.print(wakeUps);
            }
        }
    }
}
