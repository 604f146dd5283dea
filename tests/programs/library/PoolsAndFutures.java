import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

/** The life cycles of pools and futures. */
public class PoolsAndFutures {
    static void show(String name, Callable<Object> action) {
        try {
            System.out.println(name + ": " + action.call());
        } catch (Exception e) {
            System.out.println(name + ": " + (e instanceof RejectedExecutionException ? "rejected" : e));
        }
    }

    static String state(Object pool) {
        // A pool can terminate a moment before it has counted its last thread out.
        String text = pool.toString().replaceAll("Terminated, .*", "Terminated]");
        return text.substring(text.indexOf('['));
    }

    static <T> T fail() {
        throw new IllegalStateException("no");
    }

    public static void main(String[] args) throws Exception {
        CountDownLatch started = new CountDownLatch(2);
        CountDownLatch never = new CountDownLatch(1);
        Callable<String> stuck = () -> {
            started.countDown();
            never.await();
            return "done";
        };
        ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 2, 1, TimeUnit.MILLISECONDS, new ArrayBlockingQueue<>(1)) {
            protected void terminated() {
                System.out.println("terminated");
            }
        };
        Future<String> first = pool.submit(stuck);
        Future<String> queued = pool.submit(stuck);
        Future<String> third = pool.submit(stuck);
        started.await();
        System.out.println(state(pool));
        show("full", () -> pool.submit(stuck));
        show("late", () -> first.get(1, TimeUnit.MILLISECONDS));
        System.out.println(queued.cancel(false) + " " + third.cancel(true) + " " + third.cancel(true));
        show("cancelled", third::get);
        while (pool.getPoolSize() > 1) Thread.sleep(1);
        int unstarted = pool.shutdownNow().size();
        pool.awaitTermination(1, TimeUnit.MINUTES);
        System.out.println(unstarted + state(pool));
        show("stopped", first::get);

        ExecutorService single = Executors.newSingleThreadExecutor();
        show("name", single.submit(() -> Thread.currentThread().getName())::get);
        single.execute(() -> {
            Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> {});
            fail();
        });
        show("replaced", single.submit(() -> Thread.currentThread().getName())::get);
        List<Callable<Integer>> tasks = List.of(() -> fail(), () -> 2);
        for (Future<Integer> future : single.invokeAll(tasks)) show("all", future::get);
        show("any", () -> single.invokeAny(tasks));
        show("none", () -> single.invokeAny(tasks.subList(0, 1)));
        show("timed", () -> single.invokeAll(List.of(stuck), 5, TimeUnit.MILLISECONDS).get(0).isCancelled());
        single.shutdown();
        show("after", () -> single.submit(stuck));

        ExecutorService cached = Executors.newCachedThreadPool();
        CompletionService<Integer> service = new ExecutorCompletionService<>(cached);
        int sum = 0;
        for (int i = 0; i < 100; i++) {
            int n = i;
            service.submit(() -> n);
        }
        for (int i = 0; i < 100; i++) sum += service.take().get();
        cached.shutdown();
        System.out.println(sum + " " + cached.awaitTermination(1, TimeUnit.MINUTES));

        ScheduledExecutorService timer = Executors.newScheduledThreadPool(2);
        AtomicInteger ticks = new AtomicInteger();
        ScheduledFuture<?> far = timer.schedule(() -> {}, 1, TimeUnit.HOURS);
        show("periodic", timer.scheduleAtFixedRate(() -> {
            if (ticks.incrementAndGet() == 5) fail();
        }, 0, 1, TimeUnit.MILLISECONDS)::get);
        ScheduledFuture<?> repeating = timer.scheduleWithFixedDelay(() -> {}, 1, 1, TimeUnit.DAYS);
        ScheduledFuture<String> soon = timer.schedule(() -> "soon", 20, TimeUnit.MILLISECONDS);
        System.out.println(ticks + " " + far.getDelay(TimeUnit.MINUTES) + " " + far.cancel(false));
        timer.shutdown();
        System.out.println(
                timer.awaitTermination(1, TimeUnit.MINUTES) + " " + soon.get() + " " + repeating.isCancelled());

        CompletableFuture<Integer> bad = CompletableFuture.supplyAsync(() -> fail());
        CompletableFuture<Integer> six = CompletableFuture.supplyAsync(() -> 6);
        CompletableFuture<Integer> direct = CompletableFuture.failedFuture(new IOException("io"));
        show("join", bad::join);
        show("get", bad::get);
        show("direct", direct.exceptionally(e -> e.toString().length())::get);
        show("dependent", direct.thenApply(x -> x).handle((x, e) -> e)::get);
        show("combine",
                six.thenCombineAsync(
                        six.thenCompose(x -> CompletableFuture.supplyAsync(() -> x + 1)), (a, b) -> a * b)::get);
        show("allOf", CompletableFuture.allOf(six, direct, bad)::join);
        show("either", new CompletableFuture<Integer>().applyToEither(six, x -> - x)::get);
        show("timeout", new CompletableFuture<>().orTimeout(1, TimeUnit.MILLISECONDS)::get);
        show("fallback", new CompletableFuture<>().completeOnTimeout(0, 1, TimeUnit.MILLISECONDS)::get);
        CompletableFuture<Integer> source = new CompletableFuture<>();
        CompletableFuture<Integer> chain = source;
        source.thenRun(() -> System.out.println("a"));
        source.thenRun(() -> System.out.println("b"));
        source.whenComplete((x, e) -> System.out.println("c"));
        for (int i = 0; i < 20_000; i++) chain = chain.thenApply(x -> x + 1);
        source.complete(0);
        show("chain", chain::get);
        CompletableFuture<Integer> dropped = new CompletableFuture<>();
        CompletableFuture<Integer> after = dropped.thenApply(x -> x);
        dropped.cancel(true);
        show("cancel", dropped::join);
        show("after cancel", after::join);
        System.out.println(after.isCancelled());
    }
}
