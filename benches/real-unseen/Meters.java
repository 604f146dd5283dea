// class-path: metrics-core.jar slf4j-api.jar slf4j-nop.jar
import com.codahale.metrics.*;

/** Dropwizard's counters, meters and histograms, looked up by name. */
public class Meters {
    static final String[] names = {"http.get", "http.put", "db.read", "db.write", "cache.hit"};

    static long run() {
        MetricRegistry registry = new MetricRegistry();
        Histogram sizes = new Histogram(new SlidingWindowReservoir(1024));
        for (int i = 0; i < 600_000; i++) {
            registry.counter(names[i % names.length]).inc(i & 3);
            sizes.update(i % 1500);
            if (i % 16 == 0) registry.meter("requests").mark();
        }
        return registry.counter("db.read").getCount() + sizes.getSnapshot().getMax() + registry.meter("requests").getCount();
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
