// Broken: deadlock under all
// Mended: passed under all
// NotifiedToo: failed assertion under all
// NotificationIsPassedOn: passed under sc java aarch64

/** An interrupt ends a wait, and what came before it is seen. */
public class Interruption {
    public static class Broken {
        static int reason;

        public static void main(String[] args) throws InterruptedException {
            Object lock = new Object();
            Thread worker = new Thread(() -> {
                synchronized (lock) {
                    try {
                        Thread.interrupted();
                        while (true) lock.wait();
                    } catch (InterruptedException e) {
                        assert reason == 7;
                    }
                }
            });
            worker.start();
            reason = 7;
            worker.interrupt();
            worker.join();
        }
    }

    public static class Mended {
        static int reason;

        public static void main(String[] args) throws InterruptedException {
            Object lock = new Object();
            Thread worker = new Thread(() -> {
                synchronized (lock) {
                    try {
                        while (true) lock.wait();
                    } catch (InterruptedException e) {
                        assert reason == 7;
                    }
                }
            });
            worker.start();
            reason = 7;
            worker.interrupt();
            worker.join();
        }
    }

    /** A waiter that is interrupted and then notified may throw. */
    public static class NotifiedToo {
        static boolean stop;

        public static void main(String[] args) {
            Object lock = new Object();
            Thread worker = new Thread(() -> {
                synchronized (lock) {
                    try {
                        while (!stop) lock.wait();
                    } catch (InterruptedException e) {
                        assert false;
                    }
                }
            });
            worker.start();
            synchronized (lock) {
                stop = true;
                worker.interrupt();
                lock.notifyAll();
            }
        }
    }

    public static class NotificationIsPassedOn {
        static final Object lock = new Object();
        static boolean stop;

        static void await() {
            synchronized (lock) {
                try {
                    if (!stop) lock.wait();
                    lock.notify();
                } catch (InterruptedException e) {
                }
            }
        }

        public static void main(String[] args) {
            Thread first = new Thread(() -> await());
            first.start();
            new Thread(() -> await()).start();
            synchronized (lock) {
                stop = true;
                first.interrupt();
                lock.notify();
            }
        }
    }
}
