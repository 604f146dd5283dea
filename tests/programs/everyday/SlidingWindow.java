import java.util.*;

public class SlidingWindow {
    public static void main(String[] args) {
        int[] xs = new int[20];
        Random r = new Random(99);
        for (int i = 0; i < xs.length; i++) xs[i] = r.nextInt(10, 99);
        Deque<Integer> dq = new ArrayDeque<>();
        PriorityQueue<Integer> low = new PriorityQueue<>(Collections.reverseOrder()), high = new PriorityQueue<>();
        TreeMap<Integer, Integer> bag = new TreeMap<>();
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < xs.length; i++) {
            while (!dq.isEmpty() && xs[dq.peekLast()] <= xs[i]) dq.pollLast();
            dq.offerLast(i);
            if (dq.peekFirst() <= i - 4) dq.removeFirst();
            low.add(xs[i]);
            high.add(low.poll());
            if (high.size() > low.size()) low.add(high.remove());
            bag.merge(xs[i] / 10, 1, Integer::sum);
            if (i >= 4) bag.computeIfPresent(xs[i - 4] / 10, (k, v) -> v == 1 ? null : v - 1);
            out.append(xs[dq.getFirst()])
                    .append('/')
                    .append(low.size() > high.size() ? low.peek() : (low.peek() + high.peek()) / 2.0)
                    .append(bag)
                    .append('\n');
        }
        System.out.print(out);
        System.out.println(low + " " + Arrays.toString(Arrays.copyOfRange(xs, 15, 22)));
    }
}
