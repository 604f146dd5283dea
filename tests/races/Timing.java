// *: forbidden outcome under sc java aarch64

import java.util.concurrent.*;
import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Waits with a short time limit both succeed and time out. */
public class Timing {
    @JCStressTest
    @Outcome(id = {"0"}, expect = Expect.ACCEPTABLE)
    @State
    public static class PollSucceeds {
        final LinkedBlockingQueue<Integer> queue = new LinkedBlockingQueue<>();

        @Actor public void producer() { queue.add(1); }

        @Actor public void consumer(I_Result r) throws InterruptedException {
            r.r1 = queue.poll(1, TimeUnit.MILLISECONDS) == null ? 0 : 1;
        }
    }

    @JCStressTest
    @Outcome(id = {"1"}, expect = Expect.ACCEPTABLE)
    @State
    public static class PollTimesOut {
        final LinkedBlockingQueue<Integer> queue = new LinkedBlockingQueue<>();

        @Actor public void producer() { queue.add(1); }

        @Actor public void consumer(I_Result r) throws InterruptedException {
            r.r1 = queue.poll(1, TimeUnit.MILLISECONDS) == null ? 0 : 1;
        }
    }
}
