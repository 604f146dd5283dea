package java.util.concurrent;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import jfence.internal.Cell;
import jfence.internal.Deadline;
import jfence.internal.State;
import jfence.internal.Vm;

/**
 * The contract of a work-stealing pool: any task may be stolen at once, so each has a thread of its own. If the
 * program asks what is still running, the cell's items are those threads.
 */
public class ForkJoinPool extends AbstractExecutorService {
    public interface ForkJoinWorkerThreadFactory {
        ForkJoinWorkerThread newThread(ForkJoinPool pool);
    }

    public interface ManagedBlocker {
        boolean block() throws InterruptedException;
        boolean isReleasable();
    }

    public static final ForkJoinWorkerThreadFactory defaultForkJoinWorkerThreadFactory =
            pool -> new ForkJoinWorkerThread(pool);
    private static final ForkJoinPool COMMON = new ForkJoinPool("ForkJoinPool.commonPool-worker");
    private static final int RUNNING = 0, DRAINING = 1, STOPPING = 2;

    final String threadName;
    final IdleWorkers idle = new IdleWorkers();
    /** Of the common pool it is 0, and is worked out when it is asked for. */
    private final int parallelism;
    private final ForkJoinWorkerThreadFactory factory;
    private final Thread.UncaughtExceptionHandler handler;
    private final boolean isFifo;
    private volatile int stage;

    private ForkJoinPool(String threadName) {
        this.threadName = threadName;
        parallelism = 0;
        factory = defaultForkJoinWorkerThreadFactory;
        handler = null;
        isFifo = false;
    }

    public ForkJoinPool() {
        this(Runtime.getRuntime().availableProcessors());
    }

    public ForkJoinPool(int parallelism) {
        this(parallelism, defaultForkJoinWorkerThreadFactory, null, false);
    }

    public ForkJoinPool(int parallelism, ForkJoinWorkerThreadFactory factory, Thread.UncaughtExceptionHandler handler,
            boolean isFifo) {
        if (parallelism <= 0 || parallelism > Short.MAX_VALUE) throw new IllegalArgumentException();
        threadName = "ForkJoinPool-worker";
        this.parallelism = parallelism;
        this.factory = Objects.requireNonNull(factory);
        this.handler = handler;
        this.isFifo = isFifo;
    }

    public ForkJoinPool(int parallelism, ForkJoinWorkerThreadFactory factory, Thread.UncaughtExceptionHandler handler,
            boolean isFifo, int core, int maximum, int fewestRunnable, Predicate<? super ForkJoinPool> saturate,
            long keepAlive, TimeUnit unit) {
        this(parallelism, factory, handler, isFifo);
        if (maximum < parallelism || unit.toNanos(keepAlive) <= 0) throw new IllegalArgumentException();
    }

    public static ForkJoinPool commonPool() {
        return COMMON;
    }

    final void begin(ForkJoinTask<?> task) {
        begin(() -> {
            if (stage == STOPPING) task.cancel(true);
            task.perform();
        });
    }

    private void begin(Runnable work) {
        ForkJoinWorkerThread worker = factory.newThread(this);
        if (handler != null) worker.setUncaughtExceptionHandler(handler);
        worker.work = work;
        if (Cell.isWatched(this, Cell.WAITERS)) {
            Cell.add(this, worker);
            worker.work = () -> {
                try {
                    work.run();
                } finally {
                    if (Cell.isWatched(this, Cell.WAITERS)) Cell.remove(this, worker, Cell.RELEASES);
                }
            };
        }
        worker.start();
    }

    private void checkAccepts(Object task) {
        Objects.requireNonNull(task);
        if (stage != RUNNING && ForkJoinTask.getPool() != this) throw new RejectedExecutionException();
    }

    public <T> ForkJoinTask<T> submit(ForkJoinTask<T> task) {
        checkAccepts(task);
        begin(task);
        return task;
    }

    public <T> T invoke(ForkJoinTask<T> task) {
        return submit(task).join();
    }

    public void execute(ForkJoinTask<?> task) {
        submit(task);
    }

    public void execute(Runnable task) {
        checkAccepts(task);
        if (task instanceof ForkJoinTask<?> own)
            begin(own);
        else
            begin(() -> {
                if (stage != STOPPING) task.run();
            });
    }

    public <T> ForkJoinTask<T> submit(Callable<T> task) {
        return submit(ForkJoinTask.<T>adapt(task));
    }

    public <T> ForkJoinTask<T> submit(Runnable task, T result) {
        return submit(ForkJoinTask.adapt(task, result));
    }

    public ForkJoinTask<?> submit(Runnable task) {
        ForkJoinTask<?> adapted = task instanceof ForkJoinTask<?> own ? own : ForkJoinTask.adapt(task);
        return submit(adapted);
    }

    protected <T> RunnableFuture<T> newTaskFor(Runnable task, T result) {
        return (RunnableFuture<T>) ForkJoinTask.adapt(task, result);
    }

    protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
        return (RunnableFuture<T>) ForkJoinTask.<T>adapt(task);
    }

    public ForkJoinWorkerThreadFactory getFactory() {
        return factory;
    }

    public Thread.UncaughtExceptionHandler getUncaughtExceptionHandler() {
        return handler;
    }

    public int getParallelism() {
        return parallelism == 0 ? getCommonPoolParallelism() : parallelism;
    }

    public static int getCommonPoolParallelism() {
        return Math.max(Runtime.getRuntime().availableProcessors() - 1, 1);
    }

    public boolean getAsyncMode() {
        return isFifo;
    }

    private Object[] running() {
        Cell.watch(this, Cell.WAITERS);
        return Cell.get(this, Cell.ACQUIRES).items;
    }

    public int getPoolSize() {
        return getActiveThreadCount();
    }

    public int getRunningThreadCount() {
        return getActiveThreadCount();
    }

    public int getActiveThreadCount() {
        return Math.min(running().length, getParallelism());
    }

    public boolean isQuiescent() {
        return running().length == 0;
    }

    public long getStealCount() {
        return 0;
    }

    public long getQueuedTaskCount() {
        return 0;
    }

    public int getQueuedSubmissionCount() {
        return 0;
    }

    public boolean hasQueuedSubmissions() {
        return false;
    }

    protected ForkJoinTask<?> pollSubmission() {
        return null;
    }

    protected int drainTasksTo(Collection<? super ForkJoinTask<?>> sink) {
        return 0;
    }

    /** The cell's number is 1 from then on, which is what a wait for termination looks at. */
    private void stop(int next) {
        if (stage < next) stage = next;
        State seen = Cell.open(this, Cell.NOTHING);
        Cell.commit(this, seen, seen.with(1), Cell.NOTHING);
    }

    public void shutdown() {
        if (this != COMMON) stop(DRAINING);
    }

    public List<Runnable> shutdownNow() {
        if (this != COMMON) {
            stop(STOPPING);
            for (Object worker : running()) ((Thread) worker).interrupt();
        }
        return new ArrayList<>();
    }

    /** Before Java 19 nothing calls it. */
    public void close() {
        shutdown();
        if (this != COMMON) await(true, false, Vm.FOREVER);
    }

    public boolean isShutdown() {
        return stage != RUNNING;
    }

    public boolean isTerminated() {
        return isShutdown() && isQuiescent();
    }

    public boolean isTerminating() {
        return isShutdown() && !isQuiescent();
    }

    /** Waits until no other thread runs a task. */
    private int await(boolean untilShutdown, boolean interruptible, long nanos) {
        Cell.watch(this, Cell.WAITERS);
        Thread own = Thread.currentThread();
        while (true) {
            State seen = Cell.attempt(this, nanos);
            if (seen.items.length > (seen.indexOf(own) < 0 ? 0 : 1) || untilShutdown && seen.number == 0)
                return Vm.blockOnCell(this, nanos, interruptible, this, "for the tasks of", null, null);
            if (Cell.succeed(this, seen, seen, nanos, Cell.NOTHING)) return Vm.DONE;
        }
    }

    public boolean awaitTermination(long time, TimeUnit unit) throws InterruptedException {
        Deadline.checkInterrupt();
        return Cell.succeeded(await(this != COMMON, true, Math.max(unit.toNanos(time), 0))) && this != COMMON;
    }

    public boolean awaitQuiescence(long time, TimeUnit unit) {
        return await(false, false, Math.max(unit.toNanos(time), 0)) == Vm.DONE;
    }

    public static void managedBlock(ManagedBlocker blocker) throws InterruptedException {
        while (!blocker.isReleasable() && !blocker.block()) {
        }
    }

    /** The JDK's {@code SubmissionPublisher} calls it. No task is ever queued, so there is none to help with. */
    static void helpAsyncBlocker(Executor executor, ManagedBlocker blocker) {}
}
