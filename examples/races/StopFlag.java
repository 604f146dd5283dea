// Broken: endless spin, data race under java
// Broken: data race under sc
// Broken: passed under x86-64 aarch64
// Mended: passed under all

/** A compiler may read a plain flag once. */
public class StopFlag {
    public static class Broken {
        static boolean stop;

        public static void main(String[] args) throws InterruptedException {
            Thread worker = new Thread(() -> {
                while (!stop) {}
            });
            worker.start();
            stop = true;
            worker.join();
        }
    }

    public static class Mended {
        static volatile boolean stop;

        public static void main(String[] args) throws InterruptedException {
            Thread worker = new Thread(() -> {
                while (!stop) {}
            });
            worker.start();
            stop = true;
            worker.join();
        }
    }
}
