// class-path: caffeine.jar
import com.github.benmanes.caffeine.cache.*;

/** Caffeine's bounded cache, with its upkeep on the calling thread. */
public class CaffeineCache {
    static long run() {
        Cache<Integer, Integer> cache = Caffeine.newBuilder().maximumSize(2000).executor(Runnable::run).build();
        long sum = 0;
        for (int i = 0; i < 300_000; i++) sum += cache.get(i % 10 == 0 ? i : i * 31 % 500, key -> key * 3);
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
