import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

/** Batches of small tasks on the JDK's thread pool. */
public class Executing {
    static long run() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        long sum = 0;
        for (int batch = 0; batch < 20; batch++) {
            List<Callable<Integer>> tasks = IntStream.range(0, 5000).<Callable<Integer>>mapToObj(i -> () -> i * i % 101).toList();
            for (Future<Integer> done : pool.invokeAll(tasks)) sum += done.get();
        }
        pool.shutdown();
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
