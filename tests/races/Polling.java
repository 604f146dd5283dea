// BesideDeadlock: deadlock under all
// Missed: deadlock under all
// MissedOutsideMonitor: endless spin under all
// SeenWaiting: failed assertion under all
// Spurious: failed assertion under java
// Spurious: passed under sc
// Remembers: failed assertion under all
// Mended*: passed under all

/** A loop around a wait gives up its monitor each time round, whatever ends the wait. */
public class Polling {
    static final Object lock = new Object();
    static boolean ready, waiting;
    static int stage;

    static void pause() {
        try {
            lock.wait(10);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static void poll() {
        synchronized (lock) {
            while (!ready) pause();
        }
    }

    static void set(boolean value) {
        synchronized (lock) { ready = value; }
    }

    public static class BesideDeadlock {
        public static void main(String[] args) {
            Object a = new Object(), b = new Object();
            new Thread(Polling::poll).start();
            new Thread(() -> { synchronized (b) { synchronized (a) {} } }).start();
            synchronized (a) { synchronized (b) {} }
            set(true);
        }
    }

    public static class Missed {
        public static void main(String[] args) {
            new Thread(() -> { set(true); set(false); }).start();
            poll();
        }
    }

    public static class MissedOutsideMonitor {
        public static void main(String[] args) {
            new Thread(() -> { set(true); synchronized (lock) { ready = false; lock.notify(); } }).start();
            while (true) {
                synchronized (lock) {
                    if (ready) return;
                    pause();
                }
            }
        }
    }

    public static class SeenWaiting {
        public static void main(String[] args) {
            new Thread(() -> { synchronized (lock) { ready = true; stage = waiting ? 1 : 0; } }).start();
            synchronized (lock) {
                waiting = true;
                while (!ready) pause();
                waiting = false;
                assert stage == 0;
            }
        }
    }

    /** Only a spurious wake-up sees the first stage. */
    public static class Spurious {
        public static void main(String[] args) throws InterruptedException {
            synchronized (lock) {
                new Thread(() -> {
                    synchronized (lock) { stage = 1; }
                    synchronized (lock) { stage = 2; lock.notify(); }
                }).start();
                while (stage == 0) lock.wait();
                assert stage == 2;
            }
        }
    }

    /** Two waits at one place are not alike if a local variable differs. */
    public static class Remembers {
        public static void main(String[] args) {
            synchronized (lock) {
                new Thread(() -> { synchronized (lock) { stage = 1; } }).start();
                while (true) {
                    int seen = stage;
                    pause();
                    assert seen == 0;
                }
            }
        }
    }

    public static class Mended {
        public static void main(String[] args) {
            new Thread(Polling::poll).start();
            new Thread(Polling::poll).start();
            set(true);
        }
    }

    public static class MendedTwoWaits {
        public static void main(String[] args) {
            new Thread(() -> set(true)).start();
            synchronized (lock) {
                for (int unused = 0; !ready; unused++) {
                    for (int i = 0; i < 2; i++) pause();
                }
            }
        }
    }
}
