// class-path: jctools-core.jar
import org.jctools.queues.MpscUnboundedArrayQueue;

/** JCTools' linked arrays, filled and drained in bursts. */
public class ManyProducers {
    record Job(int id, long weight) {}

    static long run() {
        MpscUnboundedArrayQueue<Job> queue = new MpscUnboundedArrayQueue<>(256);
        long sum = 0;
        for (int burst = 0; burst < 2000; burst++) {
            for (int i = 0; i < 700; i++) queue.offer(new Job(i, burst));
            for (Job job; (job = queue.poll()) != null; ) sum += job.id() ^ job.weight();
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
