package java.util.concurrent;

/** The threads on which a {@link CompletableFuture} runs what it is given no executor for. */
final class Daemons implements ThreadFactory {
    static final Executor POOL = Executors.newCachedThreadPool(new Daemons());

    public Thread newThread(Runnable task) {
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        return thread;
    }
}
