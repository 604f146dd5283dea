import java.util.concurrent.*;
import java.util.stream.*;

/** Chains of futures that complete on the calling thread. */
public class Futures {
    static long run() {
        return LongStream.range(0, 200_000).map(i -> {
            CompletableFuture<Long> source = new CompletableFuture<>();
            CompletableFuture<Long> total = source.thenApply(value -> value * 3)
                    .thenCombine(CompletableFuture.completedFuture(i), Long::sum)
                    .exceptionally(failure -> 0L);
            source.complete(i + 1);
            return total.join();
        }).sum();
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
