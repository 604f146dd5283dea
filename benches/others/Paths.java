import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;

/** Shortest paths in a graph held in lists. */
public class Paths {
    record Arc(int to, int length) {}
    record Visit(int node, long distance) implements Comparable<Visit> {
        public int compareTo(Visit other) { return Long.compare(distance, other.distance); }
    }

    static long run() {
        int size = 40_000;
        Random random = new Random(5);
        List<List<Arc>> arcs = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            List<Arc> own = new ArrayList<>();
            for (int j = 0; j < 5; j++) own.add(new Arc(random.nextInt(size), 1 + random.nextInt(100)));
            arcs.add(own);
        }
        long[] best = new long[size];
        Arrays.fill(best, Long.MAX_VALUE);
        PriorityQueue<Visit> pending = new PriorityQueue<>(List.of(new Visit(0, 0)));
        long sum = 0;
        while (!pending.isEmpty()) {
            Visit visit = pending.poll();
            if (best[visit.node()] != Long.MAX_VALUE) continue;
            sum += best[visit.node()] = visit.distance();
            for (Arc arc : arcs.get(visit.node())) {
                if (best[arc.to()] == Long.MAX_VALUE) pending.add(new Visit(arc.to(), visit.distance() + arc.length()));
            }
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
