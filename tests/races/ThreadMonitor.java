// Broken*: deadlock under all
// Mended*: passed under all

/** A joiner waits on the thread's monitor, and the thread takes that monitor to end. */
public class ThreadMonitor {
    static class Worker extends Thread {
        boolean done;

        synchronized void finish(boolean all) {
            done = true;
            if (all) notifyAll(); else notify();
        }

        public synchronized void run() {
            try {
                while (!done) wait();
            } catch (InterruptedException e) {
            }
        }

        static void race(boolean all) throws InterruptedException {
            Worker worker = new Worker();
            worker.start();
            new Thread(() -> worker.finish(all)).start();
            worker.join();
        }
    }

    public static class BrokenNotify {
        public static void main(String[] args) throws InterruptedException { Worker.race(false); }
    }

    public static class MendedNotifyAll {
        public static void main(String[] args) throws InterruptedException { Worker.race(true); }
    }

    public static class BrokenHeld {
        public static void main(String[] args) throws InterruptedException {
            Thread worker = new Thread(), joiner = new Thread(() -> { while (worker.isAlive()) {} });
            joiner.setDaemon(true);
            synchronized (worker) {
                worker.start();
                joiner.start();
                joiner.join();
            }
        }
    }

    public static class MendedPolls {
        public static void main(String[] args) throws InterruptedException {
            Thread worker = new Thread();
            synchronized (worker) {
                worker.start();
                while (worker.isAlive()) worker.join(10);
            }
        }
    }

    public static class MendedWaitsForEnd {
        static int result;

        public static void main(String[] args) throws InterruptedException {
            Thread worker = new Thread(() -> result = 1);
            synchronized (worker) {
                worker.start();
                while (worker.isAlive()) worker.wait();
            }
            assert result == 1;
        }
    }
}
