public class Deadlock {
    static final Object left = new Object(), right = new Object();

    static void lock(Object first, Object second) {
        synchronized (first) {
            synchronized (second) {}
        }
    }

    public static void main(String[] args) {
        new Thread(() -> lock(left, right)).start();
        lock(right, left);
    }
}
