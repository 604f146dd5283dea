import java.util.*;
import java.util.concurrent.*;

public class TopologicalBuild {
    public static void main(String[] args) {
        Map<String, Set<String>> needs = new TreeMap<>(Map.ofEntries(Map.entry("app", Set.of("lib", "util")),
                Map.entry("lib", Set.of("core")), Map.entry("util", Set.of("core")), Map.entry("core", Set.of())));
        Map<String, CompletableFuture<Integer>> built = new TreeMap<>();
        ExecutorService pool = Executors.newFixedThreadPool(2);

        class Builder {
            CompletableFuture<Integer> build(String name) {
                var known = built.get(name);
                if (known != null) return known;
                CompletableFuture<Integer> depth = CompletableFuture.completedFuture(0);
                for (String n : needs.get(name)) depth = depth.thenCombineAsync(build(n), Math::max, pool);
                built.put(name, depth = depth.thenApply(d -> d + 1));
                return depth;
            }
        }

        new Builder().build("app").whenCompleteAsync((d, e) -> System.out.println("depth " + d + " " + e), pool).join();
        pool.shutdown();
        built.forEach((k, v) -> System.out.println(k + "=" + v.join() + " " + v.isDone()));
    }
}
