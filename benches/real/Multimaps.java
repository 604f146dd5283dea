// class-path: guava.jar
import com.google.common.collect.*;

/** Guava's multimaps, multisets and immutable copies. */
public class Multimaps {
    static long run() {
        long sum = 0;
        for (int pass = 0; pass < 20; pass++) {
            ListMultimap<Integer, Integer> byRemainder = ArrayListMultimap.create();
            Multiset<Integer> seen = HashMultiset.create();
            for (int i = 0; i < 20_000; i++) {
                byRemainder.put(i % 700, i);
                seen.add(i * 17 % 300);
            }
            for (int value : ImmutableListMultimap.copyOf(byRemainder).values()) sum += seen.count(value % 300);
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
