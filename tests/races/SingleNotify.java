// Broken: deadlock under sc java aarch64
// Mended: passed under sc java aarch64

/** One notification wakes only one of two waiters. */
public class SingleNotify {
    public static class Broken {
        static final Object lock = new Object();
        static boolean open;

        static void pass() {
            synchronized (lock) {
                try {
                    while (!open) lock.wait();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            }
        }

        public static void main(String[] args) {
            new Thread(() -> pass()).start();
            new Thread(() -> pass()).start();
            synchronized (lock) {
                open = true;
                lock.notify();
            }
        }
    }

    public static class Mended {
        static final Object lock = new Object();
        static boolean open;

        static void pass() {
            synchronized (lock) {
                try {
                    while (!open) lock.wait();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            }
        }

        public static void main(String[] args) {
            new Thread(() -> pass()).start();
            new Thread(() -> pass()).start();
            synchronized (lock) {
                open = true;
                lock.notifyAll();
            }
        }
    }
}
