package java.util.concurrent;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import jfence.internal.Deadline;

/** Builds {@code submit} and the {@code invoke} methods on {@code execute}. */
public abstract class AbstractExecutorService implements ExecutorService {
    public AbstractExecutorService() {}

    protected <T> RunnableFuture<T> newTaskFor(Runnable task, T result) {
        return new FutureTask<T>(task, result);
    }

    protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
        return new FutureTask<T>(task);
    }

    public Future<?> submit(Runnable task) {
        return begin(newTaskFor(task, (Object) null));
    }

    public <T> Future<T> submit(Runnable task, T result) {
        return begin(newTaskFor(task, result));
    }

    public <T> Future<T> submit(Callable<T> task) {
        return begin(newTaskFor(task));
    }

    private <T> Future<T> begin(RunnableFuture<T> future) {
        execute(future);
        return future;
    }

    public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks) throws InterruptedException {
        return all(tasks, null);
    }

    public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks, long time, TimeUnit unit)
            throws InterruptedException {
        return all(tasks, new Deadline(time, unit));
    }

    private <T> List<Future<T>> all(Collection<? extends Callable<T>> tasks, Deadline deadline)
            throws InterruptedException {
        List<Future<T>> futures = new ArrayList<>(tasks.size());
        try {
            for (Callable<T> task : tasks) futures.add(begin(newTaskFor(task)));
            for (Future<T> future : futures) {
                try {
                    if (deadline == null)
                        future.get();
                    else
                        future.get(deadline.remaining(), TimeUnit.NANOSECONDS);
                } catch (ExecutionException | CancellationException e) {
                    // The future keeps it for the caller.
                } catch (TimeoutException e) {
                    break;
                }
            }
            return futures;
        } finally {
            for (Future<T> future : futures) future.cancel(true);
        }
    }

    public <T> T invokeAny(Collection<? extends Callable<T>> tasks) throws InterruptedException, ExecutionException {
        return firstToSucceed(tasks, null).get();
    }

    public <T> T invokeAny(Collection<? extends Callable<T>> tasks, long time, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        Future<T> first = firstToSucceed(tasks, new Deadline(time, unit));
        if (first == null) throw new TimeoutException();
        return first.get();
    }

    /** Null after the deadline. */
    private <T> Future<T> firstToSucceed(Collection<? extends Callable<T>> tasks, Deadline deadline)
            throws InterruptedException, ExecutionException {
        if (tasks.isEmpty()) throw new IllegalArgumentException();
        CompletionService<T> service = new ExecutorCompletionService<T>(this);
        List<Future<T>> futures = new ArrayList<>();
        try {
            for (Callable<T> task : tasks) futures.add(service.submit(task));
            for (int left = futures.size();;) {
                Future<T> next =
                        deadline == null ? service.take() : service.poll(deadline.remaining(), TimeUnit.NANOSECONDS);
                try {
                    if (next != null) next.get();
                    return next;
                } catch (ExecutionException e) {
                    if (--left == 0) throw e;
                }
            }
        } finally {
            for (Future<T> future : futures) future.cancel(true);
        }
    }
}
