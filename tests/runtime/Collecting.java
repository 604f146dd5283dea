import java.util.concurrent.locks.LockSupport;

/** Keeps objects in every place and state that a collection can meet. The argument is a scale. */
public class Collecting {
    record Tree(Tree left, Tree right, long[] payload) {
        static Tree of(int depth) {
            long[] payload = new long[depth * depth * depth];
            for (int i = 0; i < payload.length; i++) {
                if (payload[i] != 0) throw new AssertionError("new memory is not zero");
                payload[i] = i;
            }
            return depth == 0 ? new Tree(null, null, payload) : new Tree(of(depth - 1), of(depth - 1), payload);
        }

        long sum() {
            long sum = left == null ? 1 : left.sum() + right.sum();
            for (long value : payload) sum += value;
            return sum;
        }
    }

    static final class Carrier extends RuntimeException {
        final Tree tree = Tree.of(4);
    }

    static final class Initialised {
        static final Tree TREE = Tree.of(8);
        static { for (int i = 0; i < 100; i++) garbage(i); }
    }

    static final Object MONITOR = new Object();
    static volatile Object sink;
    static volatile boolean done;

    static void garbage(int seed) {
        sink = Tree.of(5);
        sink = new Object[seed * 37 % 9000];
        sink = ("text " + seed).toCharArray().clone();
    }

    static void unwind(int depth) {
        Tree mine = Tree.of(2);
        try {
            if (depth == 0) throw new Carrier();
            unwind(depth - 1);
        } finally {
            garbage(depth);
            if (mine.sum() != 32) throw new AssertionError();
        }
    }

    static void step(int role, int round) throws InterruptedException {
        switch (role) {
            case 0 -> { synchronized (MONITOR) { MONITOR.wait(1); } }
            case 1 -> LockSupport.parkNanos(500_000);
            case 2 -> { synchronized (MONITOR) { garbage(round); } }
            case 3 -> {
                try {
                    unwind(10);
                } catch (Carrier carrier) {
                    if (carrier.tree.sum() != Tree.of(4).sum()) throw new AssertionError();
                }
            }
            case 4 -> { if (Initialised.TREE.sum() != Tree.of(8).sum()) throw new AssertionError(); }
            default -> {
                Thread brief = new Thread(() -> garbage(round));
                brief.start();
                brief.join();
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        int rounds = 1500 * (args.length == 0 ? 1 : Integer.parseInt(args[0]));
        long[] sums = new long[6];
        Thread[] threads = new Thread[sums.length];
        for (int i = 0; i < threads.length; i++) {
            int role = i;
            threads[i] = new Thread(() -> {
                Tree mine = Tree.of(role + 2);
                try {
                    for (int round = 0; round == 0 || !done; round++) step(role, round);
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
                sums[role] = mine.sum();
            });
            threads[i].start();
        }
        for (int round = 0; round < rounds; round++) garbage(round);
        done = true;
        for (int i = 0; i < threads.length; i++) {
            threads[i].join();
            System.out.println(sums[i]);
        }
    }
}
