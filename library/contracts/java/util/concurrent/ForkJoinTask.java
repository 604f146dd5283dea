package java.util.concurrent;

import java.io.Serializable;
import java.util.Collection;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import jfence.internal.Deadline;

/**
 * The contract of a task: what comes before {@code fork} happens before it, and it happens before whatever finds it
 * done. A task that is forked has a thread of its own, so none is ever found in a queue.
 */
public abstract class ForkJoinTask<V> implements Future<V>, Serializable {
    private static final String RESULT = "for the result of";
    private static final Object CANCELLED = new Object();

    /** Settled with null, a {@link Failure} or {@code CANCELLED}. */
    private Promise promise = new Promise();
    private final AtomicInteger tag = new AtomicInteger();

    private static final class Adapted<T> extends ForkJoinTask<T> implements RunnableFuture<T> {
        private final Callable<? extends T> call;
        private T result;

        Adapted(Callable<? extends T> call) {
            this.call = Objects.requireNonNull(call);
        }

        public T getRawResult() {
            return result;
        }

        protected void setRawResult(T value) {
            result = value;
        }

        protected boolean exec() {
            try {
                result = call.call();
                return true;
            } catch (RuntimeException thrown) {
                throw thrown;
            } catch (Exception thrown) {
                throw new RuntimeException(thrown);
            }
        }

        public void run() {
            invoke();
        }
    }

    public ForkJoinTask() {}

    public abstract V getRawResult();
    protected abstract void setRawResult(V value);
    protected abstract boolean exec();

    public final void quietlyInvoke() {
        perform();
        quietlyJoin();
    }

    final void perform() {
        if (isDone()) return;
        try {
            if (exec()) quietlyComplete();
        } catch (Throwable thrown) {
            fail(thrown);
        }
    }

    /** False if it is done already. */
    boolean fail(Throwable thrown) {
        return promise.settle(new Failure(thrown));
    }

    public final ForkJoinTask<V> fork() {
        ForkJoinPool pool = getPool();
        (pool == null ? ForkJoinPool.commonPool() : pool).begin(this);
        return this;
    }

    public final V join() {
        quietlyJoin();
        Throwable thrown = getException();
        return thrown == null ? getRawResult() : ForkJoinTask.<V, RuntimeException>rethrow(thrown);
    }

    private static <V, T extends Throwable> V rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }

    public final V invoke() {
        perform();
        return join();
    }

    public static void invokeAll(ForkJoinTask<?> first, ForkJoinTask<?> second) {
        invokeAll(new ForkJoinTask<?>[] {first, second});
    }

    public static void invokeAll(ForkJoinTask<?>... tasks) {
        for (int i = tasks.length - 1; i > 0; i--) tasks[i].fork();
        if (tasks.length > 0) tasks[0].perform();
        for (int i = 0; i < tasks.length; i++) {
            tasks[i].quietlyJoin();
            Throwable thrown = tasks[i].getException();
            if (thrown == null) continue;
            while (++i < tasks.length) tasks[i].cancel(true);
            ForkJoinTask.<Object, RuntimeException>rethrow(thrown);
        }
    }

    public static <T extends ForkJoinTask<?>> Collection<T> invokeAll(Collection<T> tasks) {
        invokeAll(tasks.toArray(new ForkJoinTask<?>[0]));
        return tasks;
    }

    public boolean cancel(boolean interrupt) {
        return promise.settle(CANCELLED) || isCancelled();
    }

    private Object outcome() {
        return promise.outcome();
    }

    public final boolean isDone() {
        return promise.isSettled();
    }

    public final boolean isCancelled() {
        return outcome() == CANCELLED;
    }

    public final boolean isCompletedAbnormally() {
        return outcome() != null;
    }

    public final boolean isCompletedNormally() {
        return isDone() && outcome() == null;
    }

    public final Throwable getException() {
        Object outcome = outcome();
        if (outcome instanceof Failure failure) return failure.cause;
        return outcome == null ? null : new CancellationException();
    }

    public void completeExceptionally(Throwable thrown) {
        fail(thrown instanceof RuntimeException || thrown instanceof Error ? thrown : new RuntimeException(thrown));
    }

    public void complete(V value) {
        try {
            setRawResult(value);
        } catch (Throwable thrown) {
            fail(thrown);
        }
        quietlyComplete();
    }

    public final void quietlyComplete() {
        promise.settle(null);
    }

    public final V get() throws InterruptedException, ExecutionException {
        promise.awaitInterruptibly(this, RESULT, null);
        return result();
    }

    public final V get(long time, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        if (!quietlyJoin(time, unit)) throw new TimeoutException();
        return result();
    }

    private V result() throws ExecutionException {
        if (outcome() instanceof Failure failure) throw new ExecutionException(failure.cause);
        return join();
    }

    public final void quietlyJoin() {
        promise.await(this, RESULT, false, null);
    }

    public final boolean quietlyJoin(long time, TimeUnit unit) throws InterruptedException {
        return promise.awaitInterruptibly(this, RESULT, new Deadline(time, unit));
    }

    public final boolean quietlyJoinUninterruptibly(long time, TimeUnit unit) {
        return promise.await(this, RESULT, false, new Deadline(time, unit));
    }

    public static void helpQuiesce() {
        ForkJoinPool pool = getPool();
        (pool == null ? ForkJoinPool.commonPool() : pool).awaitQuiescence(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
    }

    public void reinitialize() {
        promise = new Promise();
    }

    public static ForkJoinPool getPool() {
        return Thread.currentThread() instanceof ForkJoinWorkerThread worker ? worker.getPool() : null;
    }

    public static boolean inForkJoinPool() {
        return getPool() != null;
    }

    public boolean tryUnfork() {
        return false;
    }

    public static int getQueuedTaskCount() {
        return 0;
    }

    public static int getSurplusQueuedTaskCount() {
        return 0;
    }

    protected static ForkJoinTask<?> peekNextLocalTask() {
        return null;
    }

    protected static ForkJoinTask<?> pollNextLocalTask() {
        return null;
    }

    protected static ForkJoinTask<?> pollTask() {
        return null;
    }

    protected static ForkJoinTask<?> pollSubmission() {
        return null;
    }

    public final short getForkJoinTaskTag() {
        return (short) tag.get();
    }

    public final short setForkJoinTaskTag(short value) {
        return (short) tag.getAndSet(value);
    }

    public final boolean compareAndSetForkJoinTaskTag(short expected, short value) {
        return tag.compareAndSet(expected, value);
    }

    public static ForkJoinTask<?> adapt(Runnable task) {
        return adapt(task, (Object) null);
    }

    public static <T> ForkJoinTask<T> adapt(Runnable task, T result) {
        return adapt(Executors.callable(task, result));
    }

    public static <T> ForkJoinTask<T> adapt(Callable<? extends T> task) {
        return new Adapted<T>(task);
    }
}
