// class-path: hdrhistogram.jar
import org.HdrHistogram.*;

/** HdrHistogram's recorder, and its percentiles. */
public class Histograms {
    static long run() {
        Recorder recorder = new Recorder(1_000_000_000L, 3);
        long sum = 0, seed = 1;
        for (int interval = 0; interval < 20; interval++) {
            for (int i = 0; i < 50_000; i++) recorder.recordValue((seed = seed * 6364136223846793005L + 1) >>> 44);
            sum += recorder.getIntervalHistogram().getValueAtPercentile(99);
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
