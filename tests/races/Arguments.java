// Throws*: uncaught exception under sc java
// Long*: failed assertion under sc java
// Mended*: passed under sc java

import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

/** Numbers that could have been others, and that only the library looks at. */
public class Arguments {
    static volatile boolean go;

    static int cores() {
        return Runtime.getRuntime().availableProcessors();
    }

    public static class ThrowsPastTheDeadline {
        public static void main(String[] args) throws InterruptedException {
            long end = System.currentTimeMillis() + 100;
            Thread.sleep(end - System.currentTimeMillis());
        }
    }

    public static class MendedPastTheDeadline {
        public static void main(String[] args) throws InterruptedException {
            long end = System.currentTimeMillis() + 100;
            Thread.sleep(Math.max(0, end - System.currentTimeMillis()));
        }
    }

    public static class ThrowsForJitter {
        public static void main(String[] args) throws InterruptedException {
            Thread.sleep(ThreadLocalRandom.current().nextInt(4) - 1);
        }
    }

    public static class ThrowsAfterManySpins {
        public static void main(String[] args) throws InterruptedException {
            new Thread(() -> go = true).start();
            for (int spins = 0; !go; spins++) Thread.sleep(10 - spins);
        }
    }

    public static class MendedBacksOff {
        public static void main(String[] args) throws InterruptedException {
            new Thread(() -> go = true).start();
            for (int spins = 0; !go; spins++) Thread.sleep(new Random().nextInt(1 + spins));
        }
    }

    public static class ThrowsForIndex {
        public static void main(String[] args) {
            System.out.println("abc".charAt(new Random().nextInt(4)));
        }
    }

    public static class ThrowsOnOneCore {
        public static void main(String[] args) {
            System.out.println(new Random(1).nextInt(cores() - 1));
        }
    }

    public static class LongText {
        public static void main(String[] args) {
            assert ("" + cores() * 4).length() == 1;
        }
    }
}
