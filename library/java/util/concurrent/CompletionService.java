package java.util.concurrent;

/** Hands back futures in the order in which they complete. */
public interface CompletionService<V> {
    Future<V> submit(Callable<V> task);
    Future<V> submit(Runnable task, V result);
    Future<V> take() throws InterruptedException;
    Future<V> poll();
    Future<V> poll(long time, TimeUnit unit) throws InterruptedException;
}
