import java.util.*;
import java.util.concurrent.*;

public class OrderPipeline {
    record Quote(String shop, double price) {}

    static Quote quote(String shop) {
        if (shop.isEmpty()) throw new IllegalArgumentException("no shop");
        return new Quote(shop, new Random(shop.hashCode()).nextDouble() * 100);
    }

    public static void main(String[] args) throws Exception {
        ExecutorService io = Executors.newCachedThreadPool(r -> {
            Thread t = new Thread(r);
            t.setDaemon(true);
            return t;
        });
        List<CompletableFuture<String>> all = new ArrayList<>();
        for (String shop : new String[] {"BestPrice", "", "LetsSave"})
            all.add(CompletableFuture.supplyAsync(() -> quote(shop), io)
                            .thenCombine(
                                    CompletableFuture.supplyAsync(
                                            () -> 1.1, CompletableFuture.delayedExecutor(5, TimeUnit.MILLISECONDS)),
                                    (q, rate) -> new Quote(q.shop(), q.price() * rate))
                            .thenApplyAsync(q -> String.format("%s: %.2f", q.shop(), q.price()), io)
                            .exceptionally(e -> "failed: " + e.getMessage() + " / " + e.getCause().getMessage()));
        CompletableFuture<List<String>> joined = CompletableFuture.completedFuture(new ArrayList<>());
        for (var f : all)
            joined = joined.thenCompose(list -> f.thenApply(s -> {
                list.add(s);
                return list;
            }));
        joined.thenAccept(list -> list.forEach(System.out::println)).get(5, TimeUnit.SECONDS);
        System.out.println(CompletableFuture.anyOf(new CompletableFuture<>(), all.get(0)).join());
        System.out.println(new CompletableFuture<String>().getNow("pending"));
    }
}
