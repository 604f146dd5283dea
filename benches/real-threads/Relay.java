// class-path: jctools-core.jar
import org.jctools.queues.MpmcArrayQueue;

/** One thread passes items to another through a JCTools queue that is too small to let it run ahead. */
public class Relay {
    static long run() throws InterruptedException {
        MpmcArrayQueue<Integer> queue = new MpmcArrayQueue<>(256);
        Thread producer = new Thread(() -> {
            for (int i = 0; i < 400_000; i++) {
                for (Integer item = i & 127; !queue.offer(item); ) Thread.onSpinWait();
            }
        });
        producer.start();
        long sum = 0;
        for (int taken = 0; taken < 400_000; ) {
            Integer item = queue.poll();
            if (item == null) continue;
            sum += item;
            taken++;
        }
        producer.join();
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
