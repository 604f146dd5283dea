import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class Memoizer<A, V> {
    interface Computable<A, V> {
        V compute(A arg) throws InterruptedException;
    }
    private final ConcurrentMap<A, Future<V>> cache = new ConcurrentHashMap<>();
    private final Computable<A, V> c;

    Memoizer(Computable<A, V> c) {
        this.c = c;
    }

    V compute(final A arg) throws InterruptedException {
        while (true) {
            Future<V> f = cache.get(arg);
            if (f == null) {
                FutureTask<V> ft = new FutureTask<>(() -> c.compute(arg));
                f = cache.putIfAbsent(arg, ft);
                if (f == null) {
                    f = ft;
                    ft.run();
                }
            }
            try {
                return f.get();
            } catch (CancellationException e) {
                cache.remove(arg, f);
            } catch (ExecutionException e) {
                throw new IllegalStateException(e.getCause());
            }
        }
    }

    public static void main(String[] args) {
        AtomicInteger calls = new AtomicInteger();
        Memoizer<Long, List<Long>> factors = new Memoizer<>(n -> {
            calls.incrementAndGet();
            List<Long> out = new ArrayList<>();
            for (long p = 2; n > 1; p++)
                while (n % p == 0) {
                    out.add(p);
                    n /= p;
                }
            return Collections.unmodifiableList(out);
        });
        List<CompletableFuture<List<Long>>> futures = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            long n = 360 + i % 3;
            futures.add(CompletableFuture.supplyAsync(() -> {
                try {
                    return factors.compute(n);
                } catch (InterruptedException e) {
                    throw new CompletionException(e);
                }
            }));
        }
        CompletableFuture.allOf(futures.toArray(CompletableFuture[] ::new))
                .thenRun(() -> futures.subList(0, 3).forEach(f -> System.out.println(f.join())))
                .join();
        System.out.println(calls);
    }
}
