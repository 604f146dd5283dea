import java.util.regex.*;
import java.util.stream.*;

/** Regular expressions over a log. */
public class Matching {
    static final Pattern entry = Pattern.compile("(\\d+)\\.(\\d+) \\[(\\w+)] user=([a-z]+\\d*)");
    static final String log = IntStream.range(0, 30_000)
            .mapToObj(i -> i + "." + i % 977 + (i % 3 == 0 ? " [warn]" : " [info]") + " user=name" + i % 50 + " took a while")
            .collect(Collectors.joining("\n"));

    static long run() {
        long sum = 0;
        for (Matcher found = entry.matcher(log); found.find(); ) sum += Integer.parseInt(found.group(2)) + found.group(4).length();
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
