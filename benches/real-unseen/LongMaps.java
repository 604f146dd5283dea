// class-path: jctools-core.jar
import org.jctools.maps.NonBlockingHashMapLong;

/** JCTools' map of longs, as it grows and shrinks. */
public class LongMaps {
    static long run() {
        NonBlockingHashMapLong<String> sessions = new NonBlockingHashMapLong<>();
        long sum = 0;
        for (long i = 1; i < 600_000; i++) {
            sessions.put(i * 7919 % 30_011, "open");
            if (sessions.get(i * 31 % 30_011) != null) sum += i;
            if (i % 4 == 0) sessions.remove(i * 17 % 30_011);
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
