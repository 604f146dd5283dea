import java.util.HashMap;
import java.util.Map;

/** A synchronized wrapper around a map, and a StringBuffer. */
public class Journal {
    static final class Index {
        private final Map<Integer, int[]> counts = new HashMap<>();
        synchronized void count(int key) { counts.computeIfAbsent(key, unused -> new int[1])[0]++; }
        synchronized int size() { return counts.size(); }
    }
    static Index index;
    static StringBuffer log;

    static long run() {
        index = new Index();
        log = new StringBuffer();
        long sum = 0;
        for (int i = 0; i < 600_000; i++) {
            index.count(i * 7 & 127);
            log.append((char) ('a' + index.size() % 26)).append(' ');
            if (log.length() > 1000) { sum += log.charAt(500); log.setLength(0); }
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
