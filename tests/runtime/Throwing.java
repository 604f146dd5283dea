/** Failed checks, stack traces, overflow and class initialisation. */
public class Throwing {
    static final Object LOCK = new Object();
    static int depth;
    int field;

    static class Broken {
        static int value = Integer.parseInt("x");
    }

    static class Parent {
        static { System.out.println("parent sees " + Child.value); }
    }

    static class Child extends Parent {
        static int value = 5;
    }

    static class Slow {
        static volatile int runs;
        static final int VALUE;

        static {
            runs++;
            for (int i = 0; i < 20; i++) Thread.yield();
            System.gc();
            VALUE = 9;
        }
    }

    static int fail(int kind, Object object, int[] array, int zero) {
        switch (kind) {
            case 0: return ((Throwing) null).field;
            case 1: return 1 / zero;
            case 2: return array[zero - 1];
            case 3: return ((String) object).length();
            case 4: return new int[zero - 1].length;
            case 5: ((Object[]) new String[1])[0] = object; return 0;
            case 6: throw new IllegalStateException("six");
            default: return kind;
        }
    }

    static int locked(int kind) {
        synchronized (LOCK) {
            return fail(kind, LOCK, new int[2], 0);
        }
    }

    static synchronized void descend() {
        depth++;
        synchronized (LOCK) {
            descend();
        }
    }

    static long sum(int n) {
        return n == 0 ? 0 : n + sum(n - 1);
    }

    public static void main(String[] args) throws InterruptedException {
        for (int round = 0; round < 40; round++) {
            for (int kind = 0; kind < 8; kind++) {
                try {
                    locked(kind);
                } catch (RuntimeException e) {
                    if (round % 39 != 0) continue;
                    StackTraceElement[] trace = e.getStackTrace();
                    System.out.println(e.getClass().getName() + " " + trace[0] + " " + trace[1] + " " + trace[2]);
                }
            }
        }
        for (int round = 0; round < 3; round++) {
            try {
                descend();
            } catch (StackOverflowError e) {
                System.out.println((depth > 5000) + " " + e.getStackTrace().length + " " + Thread.holdsLock(LOCK));
            }
        }
        System.out.println(sum(10_000));
        for (int round = 0; round < 2; round++) {
            try {
                System.out.println(Broken.value);
            } catch (LinkageError e) {
                System.out.println(e.getClass().getName());
            }
        }
        System.out.println(Child.value);

        int[] seen = new int[4];
        Thread[] threads = new Thread[seen.length];
        for (int i = 0; i < threads.length; i++) {
            int index = i;
            threads[i] = new Thread(() -> {
                int value = Slow.VALUE;
                synchronized (LOCK) { seen[index] = value; }
            });
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
        System.out.println(Slow.runs + " " + (seen[0] + seen[1] + seen[2] + seen[3]));
    }
}
