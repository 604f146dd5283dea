import java.time.*;
import java.time.format.*;

/** The JDK's dates, printed and parsed. */
public class Dates {
    static long run() {
        LocalDateTime moment = LocalDateTime.of(2020, 1, 1, 0, 0);
        long sum = 0;
        for (int i = 0; i < 30_000; i++) {
            moment = moment.plusMinutes(97);
            sum += LocalDateTime.parse(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment)).getDayOfYear();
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
