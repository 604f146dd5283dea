package java.util.concurrent;

/** What a {@link CompletableFuture} is given no executor for may have a daemon thread to itself. */
final class Daemons implements ThreadFactory {
    private static final IdleWorkers IDLE = new IdleWorkers();
    static final Executor POOL = task -> new Daemons().newThread(() -> IDLE.run(task)).start();

    public Thread newThread(Runnable task) {
        Thread thread = new Thread(task, "ForkJoinPool.commonPool-worker");
        thread.setDaemon(true);
        return thread;
    }
}
