import java.util.*;
import java.util.concurrent.*;

public class ParallelMergeSort {
    static <T> List<T> sort(List<T> in, Comparator<? super T> by, ExecutorService pool)
            throws InterruptedException, ExecutionException {
        if (in.size() <= 500) {
            var copy = new ArrayList<>(in);
            copy.sort(by);
            return copy;
        }
        Future<List<T>> left = pool.submit(() -> sort(in.subList(0, in.size() / 2), by, pool));
        Queue<T> b = new ArrayDeque<>(sort(in.subList(in.size() / 2, in.size()), by, pool)),
                 a = new LinkedList<>(left.get());
        List<T> out = new ArrayList<>(in.size());
        while (!a.isEmpty() && !b.isEmpty()) out.add((by.compare(a.peek(), b.peek()) <= 0 ? a : b).poll());
        out.addAll(a);
        out.addAll(b);
        return out;
    }

    public static void main(String[] args) throws Exception {
        Random r = new Random(1);
        List<String> words = new ArrayList<>();
        for (int i = 0; i < 6000; i++) words.add(Long.toString(r.nextLong() >>> r.nextInt(60), 36));
        var pool = Executors.newCachedThreadPool();
        try {
            var sorted =
                    sort(words, Comparator.comparing(String::length).thenComparing(Comparator.reverseOrder()), pool);
            System.out.println(
                    sorted.hashCode() + " " + sorted.subList(3000, 3003) + new HashSet<>(words).toString().hashCode());
        } finally {
            pool.shutdown();
        }
    }
}
