import java.util.HashMap;
import java.util.Map;

/** A HashMap of boxed keys, and one of strings. */
public class Hashing {
    static final String[] words = new String[2000];
    static {
        for (int i = 0; i < words.length; i++) words[i] = "word" + i * 7919;
    }

    static long run() {
        Map<Integer, Integer> squares = new HashMap<>();
        long sum = 0;
        for (int i = 0; i < 100_000; i++) squares.put(i * 31, i);
        for (int i = 0; i < 600_000; i++) sum += squares.getOrDefault(i * 5, 1);
        Map<String, Integer> counts = new HashMap<>();
        for (int i = 0; i < 400_000; i++) counts.merge(words[i * 13 % words.length], 1, Integer::sum);
        for (Map.Entry<String, Integer> entry : counts.entrySet()) sum += entry.getKey().length() * entry.getValue();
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
