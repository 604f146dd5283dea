import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

/** The JDK's skip list as an order book. */
public class SkipLists {
    static long run() {
        ConcurrentNavigableMap<Long, Integer> book = new ConcurrentSkipListMap<>();
        SplittableRandom random = new SplittableRandom(7);
        long sum = 0;
        for (int i = 0; i < 150_000; i++) {
            book.merge(random.nextLong(20_000), 1, Integer::sum);
            if (i % 3 == 0) sum += book.pollFirstEntry().getKey();
        }
        return sum + book.values().stream().mapToInt(Integer::intValue).sum();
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
