// class-path: rxjava.jar reactive-streams.jar
import io.reactivex.rxjava3.core.Flowable;

/** A pipeline of RxJava's operators. */
public class Reactive {
    static long run() {
        return Flowable.range(0, 300_000)
                .filter(i -> i % 3 != 0)
                .flatMap(i -> Flowable.just(i, i + 1))
                .buffer(16)
                .map(batch -> (long) batch.get(0) * batch.size())
                .reduce(0L, Long::sum)
                .blockingGet();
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
