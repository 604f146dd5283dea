// Broken: deadlock under all
// Mended: passed under all

/** Two locks taken in opposite orders. */
public class LockOrder {
    public static class Broken {
        static final Object left = new Object(), right = new Object();
        static int moves;

        static void move(Object first, Object second) {
            synchronized (first) {
                synchronized (second) { moves++; }
            }
        }

        public static void main(String[] args) {
            new Thread(() -> move(left, right)).start();
            move(right, left);
        }
    }

    public static class Mended {
        static final Object left = new Object(), right = new Object();
        static int moves;

        static void move(Object first, Object second) {
            synchronized (first) {
                synchronized (second) { moves++; }
            }
        }

        public static void main(String[] args) {
            new Thread(() -> move(left, right)).start();
            move(left, right);
        }
    }
}
