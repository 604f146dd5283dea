import java.util.Arrays;

/** A synchronized stack that grows, used by one thread. */
public class Stacked {
    static final class Stack {
        private int[] items = new int[4];
        private int size;
        synchronized void push(int item) {
            if (size == items.length) items = Arrays.copyOf(items, size * 2);
            items[size++] = item;
        }
        synchronized int pop() {
            if (size == 0) throw new IllegalStateException("empty");
            return items[--size];
        }
        synchronized boolean isEmpty() { return size == 0; }
    }
    static Stack stack;

    static long run() {
        stack = new Stack();
        long sum = 0;
        for (int start = 1; start < 40; start++) {
            stack.push(start % 20);
            while (!stack.isEmpty()) {
                int n = stack.pop();
                sum += n;
                if (n > 1) { stack.push(n - 1); stack.push(n - 2); }
            }
        }
        for (int i = 0; i < 500_000; i++) stack.push(i);
        while (!stack.isEmpty()) sum += stack.pop();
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
