import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Lists of boxed numbers, filled, summed and sorted. */
public class Boxing {
    static long run() {
        Long total = 0L;
        for (int pass = 0; pass < 20; pass++) {
            List<Integer> numbers = new ArrayList<>();
            for (int i = 0; i < 50_000; i++) numbers.add(i * 1103515245 >>> 12);
            for (int number : numbers) total += number;
            List<Integer> some = new ArrayList<>(numbers.subList(0, 4000));
            Collections.sort(some);
            total += some.get(100);
        }
        return total;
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
