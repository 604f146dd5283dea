import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** Programs with one bug each, and too many executions to search. */
public class Needles {
    static final AtomicInteger noise = new AtomicInteger(), x = new AtomicInteger(), y = new AtomicInteger();

    static void runAll(IntConsumer job) throws InterruptedException {
        Thread[] all = new Thread[5];
        for (int i = 0; i < all.length; i++) {
            int me = i;
            all[i] = new Thread(() -> {
                for (int step = 0; step < 6; step++) noise.incrementAndGet();
                job.accept(me);
            });
            all[i].start();
        }
        for (Thread thread : all) thread.join();
    }

    public static class OnePreEmption {
        public static void main(String[] args) throws Exception {
            runAll(me -> { if (x.get() == 0) y.incrementAndGet(); x.set(1); });
            assert y.get() == 1;
        }
    }

    public static class StoreBuffering {
        public static void main(String[] args) throws Exception {
            int[] seen = new int[5];
            runAll(me -> {
                if (me > 1) return;
                (me == 0 ? x : y).setRelease(1);
                seen[me] = (me == 0 ? y : x).getAcquire();
            });
            assert seen[0] + seen[1] > 0;
        }
    }
}
