// Broken: deadlock under all
// Mended: passed under all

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
}
