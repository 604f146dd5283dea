// Broken*: deadlock under all
// Mended: passed under all

import java.util.concurrent.locks.LockSupport;

/** A thread that has not started keeps no permit. */
public class EarlyUnpark {
    public static class Broken {
        public static void main(String[] args) {
            Thread sleeper = new Thread(LockSupport::park);
            new Thread(() -> LockSupport.unpark(sleeper)).start();
            sleeper.start();
        }
    }

    public static class BrokenAlone {
        public static void main(String[] args) {
            Thread sleeper = new Thread(LockSupport::park);
            LockSupport.unpark(sleeper);
            sleeper.start();
        }
    }

    public static class Mended {
        public static void main(String[] args) {
            Thread sleeper = new Thread(LockSupport::park);
            sleeper.start();
            new Thread(() -> LockSupport.unpark(sleeper)).start();
        }
    }
}
