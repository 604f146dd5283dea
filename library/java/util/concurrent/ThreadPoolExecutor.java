package java.util.concurrent;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;
import jfence.internal.Deadline;

/**
 * Runs tasks on a pool of threads: a new thread up to the core size, then the queue, then a new thread
 * up to the maximum, and then rejection.
 *
 * <p>One lock guards every change to the pool. {@code execute} and the workers read the stage and the
 * size without it: each writes the queue and then reads those, while a thread that changes them reads
 * the queue afterwards, so both are volatile and no task is stranded.
 */
public class ThreadPoolExecutor extends AbstractExecutorService {
    private static final int RUNNING = 0, DRAINING = 1, STOPPING = 2, ENDING = 3;

    private final BlockingQueue<Runnable> queue;
    private final ReentrantLock lock = new ReentrantLock();
    private final List<Worker> workers = new ArrayList<>();
    private final Promise termination = new Promise();
    private int largestSize;
    private final Statistic completed = new Statistic();
    private volatile int stage;
    private volatile int size;
    private volatile int coreSize;
    private volatile int maximumSize;
    private volatile long keepAliveNanos;
    private volatile boolean coreTimesOut;
    private volatile ThreadFactory factory;
    private volatile RejectedExecutionHandler handler;

    private final class Worker implements Runnable {
        /** Held while a task runs, so that waking idle workers never interrupts a task. */
        final ReentrantLock busy = new ReentrantLock();
        /** Null until the factory has made it. */
        volatile Thread thread;
        Runnable firstTask;

        public void run() {
            Runnable task = firstTask;
            firstTask = null;
            try {
                while (task != null || (task = nextTask(this)) != null) {
                    perform(task);
                    performed(task);
                    task = null;
                }
            } catch (Throwable thrown) {
                dismiss(this);
                hire(null, maximumSize);
                throw thrown;
            }
        }

        private void perform(Runnable task) {
            busy.lock();
            try {
                Thread.interrupted();
                if (stage >= STOPPING) Thread.currentThread().interrupt();
                beforeExecute(Thread.currentThread(), task);
                try {
                    task.run();
                } catch (Throwable thrown) {
                    afterExecute(task, thrown);
                    throw thrown;
                }
                afterExecute(task, null);
            } finally {
                completed.increment();
                busy.unlock();
            }
        }
    }

    public ThreadPoolExecutor(int core, int maximum, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue) {
        this(core, maximum, keepAlive, unit, queue, Executors.defaultThreadFactory(), new AbortPolicy());
    }

    public ThreadPoolExecutor(int core, int maximum, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue,
            ThreadFactory factory) {
        this(core, maximum, keepAlive, unit, queue, factory, new AbortPolicy());
    }

    public ThreadPoolExecutor(int core, int maximum, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue,
            RejectedExecutionHandler handler) {
        this(core, maximum, keepAlive, unit, queue, Executors.defaultThreadFactory(), handler);
    }

    public ThreadPoolExecutor(int core, int maximum, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue,
            ThreadFactory factory, RejectedExecutionHandler handler) {
        if (core < 0 || maximum <= 0 || maximum < core || keepAlive < 0) throw new IllegalArgumentException();
        if (queue == null || factory == null || handler == null) throw new NullPointerException();
        coreSize = core;
        maximumSize = maximum;
        keepAliveNanos = unit.toNanos(keepAlive);
        this.queue = queue;
        this.factory = factory;
        this.handler = handler;
    }

    public void execute(Runnable task) {
        Objects.requireNonNull(task);
        if (size < coreSize && hire(task, coreSize)) return;
        if (stage == RUNNING && queue.offer(task)) {
            if (stage != RUNNING && remove(task))
                handler.rejectedExecution(task, this);
            else if (size == 0)
                hire(null, 1);
        } else if (!hire(task, maximumSize)) {
            handler.rejectedExecution(task, this);
        }
    }

    /** Starts a worker, unless there are {@code limit} already or it would have nothing to do. */
    final boolean hire(Runnable firstTask, int limit) {
        Worker worker = new Worker();
        worker.firstTask = firstTask;
        lock.lock();
        try {
            if (size >= limit || (firstTask == null ? isOutOfWork() : stage != RUNNING)) return false;
            workers.add(worker);
            size = workers.size();
            largestSize = Math.max(largestSize, workers.size());
        } finally {
            lock.unlock();
        }
        // Outside the lock, as in the JDK, so two calls may race. The worker looks at the stage as it starts.
        boolean started = false;
        try {
            Thread thread = factory.newThread(worker);
            if (thread == null) return false;
            worker.thread = thread;
            thread.start();
            return started = true;
        } finally {
            if (!started) dismiss(worker);
        }
    }

    /** A worker has run a task, and is no longer busy. */
    void performed(Runnable task) {}

    private boolean isOutOfWork() {
        int now = stage;
        return now >= STOPPING || now == DRAINING && queue.isEmpty();
    }

    /** Null once the worker has been dismissed. */
    private Runnable nextTask(Worker worker) {
        boolean expired = false;
        while (true) {
            if ((expired || isOutOfWork() || size > maximumSize) && retire(worker, expired)) return null;
            try {
                Runnable task = size > fewestIdle() ? queue.poll(keepAliveNanos, TimeUnit.NANOSECONDS) : queue.take();
                if (task != null) return task;
                expired = true;
            } catch (InterruptedException e) {
                expired = false;
            }
        }
    }

    private int fewestIdle() {
        return coreTimesOut ? 0 : coreSize;
    }

    private boolean retire(Worker worker, boolean expired) {
        lock.lock();
        try {
            boolean spare = size > maximumSize || expired && size > fewestIdle() && (size > 1 || queue.isEmpty());
            if (!spare && !isOutOfWork()) return false;
            dismiss(worker);
        } finally {
            lock.unlock();
        }
        // A task may have been queued by a thread that still counted this worker.
        if (!queue.isEmpty()) hire(null, 1);
        return true;
    }

    private void dismiss(Worker worker) {
        lock.lock();
        try {
            workers.remove(worker);
            size = workers.size();
            windDown();
        } finally {
            lock.unlock();
        }
    }

    /** Once there is no more work, wakes the idle workers to retire, or terminates after the last. */
    final void windDown() {
        if (!isOutOfWork()) return;
        lock.lock();
        try {
            if (size > 0) {
                wakeIdle(1);
            } else if (stage != ENDING) {
                stage = ENDING;
                try {
                    terminated();
                } finally {
                    termination.settle(null);
                }
            }
        } finally {
            lock.unlock();
        }
    }

    private void wakeIdle(int most) {
        lock.lock();
        try {
            for (int i = 0; i < workers.size() && most > 0; i++) {
                Worker worker = workers.get(i);
                if (worker.thread == null || worker.busy.isHeldByCurrentThread() || !worker.busy.tryLock()) continue;
                try {
                    worker.thread.interrupt();
                    most--;
                } finally {
                    worker.busy.unlock();
                }
            }
        } finally {
            lock.unlock();
        }
    }

    public void shutdown() {
        lock.lock();
        try {
            if (stage < DRAINING) stage = DRAINING;
            dropUnwanted();
            windDown();
        } finally {
            lock.unlock();
        }
    }

    /** Lets a scheduler drop the tasks that should not outlive a shutdown. */
    void dropUnwanted() {}

    public List<Runnable> shutdownNow() {
        lock.lock();
        try {
            if (stage < STOPPING) stage = STOPPING;
            List<Runnable> unstarted = new ArrayList<>();
            queue.drainTo(unstarted);
            // A delay queue drains only what is due.
            for (Object task : queue.toArray()) {
                if (queue.remove(task)) unstarted.add((Runnable) task);
            }
            for (Worker worker : workers) {
                if (worker.thread != null) worker.thread.interrupt();
            }
            windDown();
            return unstarted;
        } finally {
            lock.unlock();
        }
    }

    public boolean isShutdown() {
        return stage != RUNNING;
    }

    final boolean isStopping() {
        return stage >= STOPPING;
    }

    public boolean isTerminating() {
        return isShutdown() && !isTerminated();
    }

    public boolean isTerminated() {
        return termination.isSettled();
    }

    public boolean awaitTermination(long time, TimeUnit unit) throws InterruptedException {
        return termination.awaitInterruptibly(this, "for the termination of", new Deadline(time, unit));
    }

    protected void beforeExecute(Thread thread, Runnable task) {}

    protected void afterExecute(Runnable task, Throwable thrown) {}

    protected void terminated() {}

    public BlockingQueue<Runnable> getQueue() {
        return queue;
    }

    public boolean remove(Runnable task) {
        boolean removed = queue.remove(task);
        windDown();
        return removed;
    }

    public void purge() {
        queue.removeIf(task -> task instanceof Future<?> future && future.isCancelled());
        windDown();
    }

    public boolean prestartCoreThread() {
        return size < coreSize && hire(null, coreSize);
    }

    public int prestartAllCoreThreads() {
        int started = 0;
        while (prestartCoreThread()) started++;
        return started;
    }

    public int getCorePoolSize() {
        return coreSize;
    }

    public void setCorePoolSize(int core) {
        if (core < 0 || core > maximumSize) throw new IllegalArgumentException();
        coreSize = core;
        if (size > core) wakeIdle(Integer.MAX_VALUE);
        int wanted = queue.size();
        while (wanted > 0 && hire(null, core)) wanted--;
    }

    public int getMaximumPoolSize() {
        return maximumSize;
    }

    public void setMaximumPoolSize(int maximum) {
        if (maximum <= 0 || maximum < coreSize) throw new IllegalArgumentException();
        maximumSize = maximum;
        if (size > maximum) wakeIdle(Integer.MAX_VALUE);
    }

    public long getKeepAliveTime(TimeUnit unit) {
        return unit.convert(keepAliveNanos, TimeUnit.NANOSECONDS);
    }

    public void setKeepAliveTime(long time, TimeUnit unit) {
        if (time < 0) throw new IllegalArgumentException();
        checkExpiry(time, coreTimesOut);
        long nanos = unit.toNanos(time), old = keepAliveNanos;
        keepAliveNanos = nanos;
        if (nanos < old) wakeIdle(Integer.MAX_VALUE);
    }

    public boolean allowsCoreThreadTimeOut() {
        return coreTimesOut;
    }

    public void allowCoreThreadTimeOut(boolean on) {
        checkExpiry(keepAliveNanos, on);
        if (on == coreTimesOut) return;
        coreTimesOut = on;
        if (on) wakeIdle(Integer.MAX_VALUE);
    }

    private static void checkExpiry(long time, boolean ofCore) {
        if (ofCore && time == 0) throw new IllegalArgumentException("Core threads must have nonzero keep alive times");
    }

    public ThreadFactory getThreadFactory() {
        return factory;
    }

    public void setThreadFactory(ThreadFactory factory) {
        this.factory = Objects.requireNonNull(factory);
    }

    public RejectedExecutionHandler getRejectedExecutionHandler() {
        return handler;
    }

    public void setRejectedExecutionHandler(RejectedExecutionHandler handler) {
        this.handler = Objects.requireNonNull(handler);
    }

    public int getPoolSize() {
        return size;
    }

    public int getLargestPoolSize() {
        lock.lock();
        try {
            return largestSize;
        } finally {
            lock.unlock();
        }
    }

    public int getActiveCount() {
        lock.lock();
        try {
            int active = 0;
            for (Worker worker : workers) {
                if (worker.busy.isLocked()) active++;
            }
            return active;
        } finally {
            lock.unlock();
        }
    }

    public long getCompletedTaskCount() {
        return completed.get();
    }

    public long getTaskCount() {
        return getCompletedTaskCount() + getActiveCount() + queue.size();
    }

    public String toString() {
        return super.toString() + "["
                + (isTerminated()              ? "Terminated"
                                : isShutdown() ? "Shutting down"
                                               : "Running")
                + ", pool size = " + size + ", active threads = " + getActiveCount()
                + ", queued tasks = " + queue.size() + ", completed tasks = " + getCompletedTaskCount() + "]";
    }

    /** Throws. */
    public static class AbortPolicy implements RejectedExecutionHandler {
        public AbortPolicy() {}

        public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {
            throw new RejectedExecutionException("Task " + task + " rejected from " + pool);
        }
    }

    /** Runs the task on the thread that submitted it. */
    public static class CallerRunsPolicy implements RejectedExecutionHandler {
        public CallerRunsPolicy() {}

        public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {
            if (!pool.isShutdown()) task.run();
        }
    }

    /** Drops the task. */
    public static class DiscardPolicy implements RejectedExecutionHandler {
        public DiscardPolicy() {}

        public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {}
    }

    /** Drops the task that has waited longest, and tries again. */
    public static class DiscardOldestPolicy implements RejectedExecutionHandler {
        public DiscardOldestPolicy() {}

        public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {
            if (pool.isShutdown()) return;
            pool.getQueue().poll();
            pool.execute(task);
        }
    }
}
