import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

/** The JDK's concurrent map, counting words. */
public class WordCounts {
    static final List<String> words = IntStream.range(0, 50_000).mapToObj(i -> "word" + i * 31 % 4001).toList();

    static long run() {
        ConcurrentMap<String, Integer> counts = new ConcurrentHashMap<>();
        long sum = 0;
        for (int pass = 0; pass < 10; pass++) {
            for (String word : words) counts.merge(word, 1, Integer::sum);
            for (String word : words) sum += counts.get(word);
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
