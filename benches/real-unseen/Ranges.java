// class-path: guava.jar
import com.google.common.collect.*;
import com.google.common.hash.*;
import java.nio.charset.StandardCharsets;

/** Guava's range sets and Bloom filters. */
public class Ranges {
    static long run() {
        RangeSet<Integer> booked = TreeRangeSet.create();
        BloomFilter<String> guests = BloomFilter.create(Funnels.stringFunnel(StandardCharsets.UTF_8), 50_000);
        long sum = 0;
        for (int i = 0; i < 40_000; i++) {
            int from = i * 7919 % 200_003;
            if (!booked.contains(from)) booked.add(Range.closedOpen(from, from + 3));
            if (guests.put("guest" + from % 30_000)) sum += from;
        }
        return sum + booked.asRanges().size();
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
