// Broken: failed assertion under java
// Broken: passed under sc aarch64
// Mended: passed under all

/** A wait may end for no reason. */
public class SpuriousWakeUp {
    public static class Broken {
        static final Object lock = new Object();
        static boolean ready;

        public static void main(String[] args) throws InterruptedException {
            new Thread(() -> {
                synchronized (lock) {
                    ready = true;
                    lock.notify();
                }
            }).start();
            synchronized (lock) {
                if (!ready) lock.wait();
                assert ready;
            }
        }
    }

    public static class Mended {
        static final Object lock = new Object();
        static boolean ready;

        public static void main(String[] args) throws InterruptedException {
            new Thread(() -> {
                synchronized (lock) {
                    ready = true;
                    lock.notify();
                }
            }).start();
            synchronized (lock) {
                while (!ready) lock.wait();
                assert ready;
            }
        }
    }
}
