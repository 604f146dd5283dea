// class-path: guava.jar commons-lang3.jar
import com.google.common.base.*;
import org.apache.commons.lang3.StringUtils;

/** Guava and Commons Lang split, pad and join rows of text. */
public class Splitting {
    static final Splitter cells = Splitter.on(',').trimResults().omitEmptyStrings();

    static long run() {
        long sum = 0;
        for (int i = 0; i < 50_000; i++) {
            String row = Joiner.on('|').join(cells.split("alpha, " + i + " ,, beta gamma," + i % 89 + ", delta"));
            sum += StringUtils.countMatches(StringUtils.leftPad(StringUtils.capitalize(row), 48, '.'), 'a') + row.hashCode();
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
