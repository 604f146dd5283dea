import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.TreeMap;

/** A TreeMap, a PriorityQueue and an ArrayDeque. */
public class Ordering {
    record Job(int due, int cost) {}

    static long run() {
        TreeMap<Integer, Job> byDue = new TreeMap<>();
        PriorityQueue<Job> cheapest = new PriorityQueue<>(Comparator.comparingInt(Job::cost).thenComparingInt(Job::due));
        ArrayDeque<Job> recent = new ArrayDeque<>();
        long sum = 0;
        for (int i = 0, seed = 1; i < 100_000; i++) {
            seed = seed * 1664525 + 1013904223;
            Job job = new Job(seed >>> 20, seed & 0xffff);
            byDue.put(job.due(), job);
            cheapest.add(job);
            recent.addLast(job);
            if (i >= 500) sum += cheapest.poll().cost() + byDue.ceilingEntry(recent.removeFirst().due()).getValue().cost();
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
