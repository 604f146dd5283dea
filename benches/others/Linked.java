import java.util.concurrent.atomic.AtomicReference;

/** A lock-free stack whose nodes have volatile links. */
public class Linked {
    static final class Node {
        final long value;
        volatile Node next;
        Node(long value) { this.value = value; }
    }
    static final AtomicReference<Node> top = new AtomicReference<>();

    static void push(long value) {
        Node node = new Node(value), old;
        do {
            node.next = old = top.get();
        } while (!top.compareAndSet(old, node));
    }

    static long pop() {
        while (true) {
            Node node = top.get();
            if (top.compareAndSet(node, node.next)) return node.value;
        }
    }

    static long run() {
        long sum = 0;
        for (int batch = 0; batch < 10_000; batch++) {
            for (int i = 0; i < 100; i++) push(batch + i);
            for (int i = 0; i < 100; i++) sum += pop();
        }
        return sum;
    }

    public static void main(String[] args) throws Exception {
        long best = Long.MAX_VALUE, result = 0;
        for (int round = 0; round < 12; round++) {
            long start = System.nanoTime();
            result = run();
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(result);
        System.err.println("best_ns " + best);
    }
}
