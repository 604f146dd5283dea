import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Builders, virtual threads, executors that close, the states of futures, scoped values and durations. */
public class VirtualThreads {
    static final ScopedValue<String> USER = ScopedValue.newInstance(), ROLE = ScopedValue.newInstance();

    static void attempt(Callable<Object> work) {
        try { IO.println(work.call()); } catch (Exception e) { IO.println(e); }
    }

    static String describe(Thread t) {
        return "'" + t.getName() + "' " + t.isVirtual() + " " + t.isDaemon() + " " + t.getPriority() + " " + t.getThreadGroup().getName();
    }

    static void builders() throws Exception {
        Runnable report = () -> IO.println(describe(Thread.currentThread()));
        Thread.startVirtualThread(report).join();
        Thread.Builder workers = Thread.ofVirtual().name("worker-", 3);
        workers.start(report).join();
        ThreadFactory factory = workers.factory();
        workers.name("other");
        IO.println(factory.newThread(report).getName() + factory.newThread(report).getName() + workers.unstarted(report).getName());
        Thread.ofPlatform().start(report).join();
        Thread.ofPlatform().name("p").daemon().priority(7).group(new ThreadGroup("g")).stackSize(1 << 20).start(report).join();
        Thread.ofVirtual().uncaughtExceptionHandler((_, e) -> IO.println("caught " + e.getMessage())).start(() -> { throw new Error("boom"); }).join();
        InheritableThreadLocal<String> local = new InheritableThreadLocal<>();
        local.set("inherited");
        for (boolean inherits : List.of(true, false)) Thread.ofVirtual().inheritInheritableThreadLocals(inherits).start(() -> IO.println(local.get())).join();
        AtomicBoolean go = new AtomicBoolean();
        Thread parked = Thread.ofVirtual().unstarted(() -> { while (!go.get()) LockSupport.park(); });
        attempt(() -> parked.join(Duration.ZERO));
        attempt(() -> { parked.setDaemon(false); return null; });
        parked.start();
        IO.println(parked.join(Duration.ofMillis(5)));
        go.set(true);
        LockSupport.unpark(parked);
        IO.println(parked.join(Duration.ofSeconds(Long.MAX_VALUE)) + " " + (parked.threadId() != Thread.currentThread().threadId()));
    }

    static void executors() throws Exception {
        LongAdder sum = new LongAdder();
        ExecutorService closed;
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            closed = executor;
            for (int i = 0; i < 200; i++) {
                int n = i;
                executor.submit(() -> { Thread.sleep(Duration.ofMillis(20)); sum.add(n); return n; });
            }
            IO.println(executor.invokeAny(List.<Callable<String>>of(() -> { throw new Exception(); }, () -> "any")));
        }
        IO.println(sum + " " + closed.isTerminated());
        attempt(() -> closed.submit(() -> 1));
        List<Future<Integer>> futures = new ArrayList<>();
        try (ExecutorService pool = Executors.newFixedThreadPool(2)) {
            futures.add(pool.submit(() -> 42));
            futures.add(pool.submit(() -> Integer.parseInt("x")));
        }
        futures.addAll(List.of(new FutureTask<>(() -> 0), new FutureTask<>(() -> 0)));
        futures.getLast().cancel(true);
        for (Future<Integer> future : futures) {
            IO.print(future.state() + " ");
            attempt(future::resultNow);
            attempt(future::exceptionNow);
        }
        IO.println(CompletableFuture.failedFuture(new Error("e")).exceptionNow() + " " + CompletableFuture.completedFuture(1).state());
        try (var executor = Executors.newThreadPerTaskExecutor(Thread.ofPlatform().factory())) {
            executor.submit(() -> { Thread.sleep(Duration.ofDays(1)); return 0; });
            Thread.currentThread().interrupt();
        }
        IO.println(Thread.interrupted());
    }

    static void scopes() throws Exception {
        ScopedValue.where(USER, "ann").where(ROLE, "admin").run(() -> {
            IO.println(ScopedValue.where(USER, "bob").call(() -> USER.get() + " " + ROLE.get()) + " " + USER.get());
            attempt(() -> ScopedValue.where(ROLE, null).call(() -> { throw new Exception("" + ROLE.isBound() + ROLE.get()); }));
            attempt(() -> { FutureTask<Boolean> bound = new FutureTask<>(USER::isBound); Thread.startVirtualThread(bound); return bound.get() + ROLE.get(); });
        });
        attempt(USER::get);
        attempt(() -> USER.orElse("nobody") + ScopedValue.where(USER, "carried").get(USER));
        attempt(() -> USER.orElseThrow(() -> new Exception("unbound")));
    }

    static void durations() {
        for (long nanos : new long[] {0, 1, -1, 1_500_000_000, -500_000_000, -60_000_000_000L, -60_500_000_000L, 93_784_005_000_000L, Long.MIN_VALUE}) {
            Duration d = Duration.ofNanos(nanos);
            IO.println(List.of(d, d.toMillis(), d.toNanos(), d.toSeconds(), d.toHours(), d.toMinutesPart(), d.toMillisPart(), d.hashCode(), d.isPositive(),
                    d.abs(), d.multipliedBy(-3), d.dividedBy(7), d.plusMinutes(1).minusMillis(1), d.compareTo(Duration.ZERO),
                    TimeUnit.MICROSECONDS.convert(d), TimeUnit.MINUTES.convert(d), TimeUnit.NANOSECONDS.convert(d.multipliedBy(2))));
        }
        attempt(() -> Duration.ofDays(Long.MAX_VALUE));
    }

    public static void main(String[] args) throws Exception {
        builders();
        executors();
        scopes();
        durations();
        IO.println(IO.readln("no input: "));
    }
}
