import java.util.*;
import java.util.stream.*;

/** Streams that flatten, drop repeats and sort. */
public class Pipelines {
    record Order(int customer, List<Integer> items) {}

    static final List<Order> orders =
            IntStream.range(0, 30_000).mapToObj(i -> new Order(i % 911, List.of(i % 97, i % 1013, i % 5003))).toList();

    static long run() {
        long sum = 0;
        for (int step = 2; step < 10; step++) {
            int every = step;
            sum += orders.stream().filter(order -> order.customer() % every != 0).flatMap(order -> order.items().stream())
                    .distinct().sorted().skip(10).mapToLong(item -> item * 3L).sum();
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
