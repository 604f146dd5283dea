package java.util.concurrent;

/** What a pool does with a task that it cannot take. */
public interface RejectedExecutionHandler {
    void rejectedExecution(Runnable task, ThreadPoolExecutor pool);
}
