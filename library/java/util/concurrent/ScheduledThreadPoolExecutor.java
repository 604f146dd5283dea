package java.util.concurrent;

import java.util.concurrent.atomic.AtomicLong;

/** A pool whose queue gives out each task when it falls due. */
public class ScheduledThreadPoolExecutor extends ThreadPoolExecutor implements ScheduledExecutorService {
    /** Seventy years: sums and differences of times then never overflow. */
    private static final long LONGEST = Long.MAX_VALUE / 4;

    private final AtomicLong tickets = new AtomicLong();
    private volatile boolean removesCancelled;
    private volatile boolean keepsPeriodic;
    private volatile boolean keepsDelayed = true;

    private final class Task<V> extends FutureTask<V> implements RunnableScheduledFuture<V> {
        /** Orders tasks that are due together. */
        private final long ticket = tickets.getAndIncrement();
        private final long period;
        private final boolean fixedRate;
        private volatile long due;
        /** What the queue holds: this task, or what a subclass has wrapped it in. */
        RunnableScheduledFuture<V> queued = this;

        Task(Callable<V> task, long delay, long period, boolean fixedRate) {
            super(task);
            this.period = Math.min(period, LONGEST);
            this.fixedRate = fixedRate;
            due = Schedule.dueIn(Math.min(Math.max(delay, 0), LONGEST));
        }

        public boolean isPeriodic() {
            return period != 0;
        }

        public long getDelay(TimeUnit unit) {
            return unit.convert(tasks().delayOf(queued, due), TimeUnit.NANOSECONDS);
        }

        public int compareTo(Delayed other) {
            if (!(other instanceof Task<?> task))
                return Long.compare(getDelay(TimeUnit.NANOSECONDS), other.getDelay(TimeUnit.NANOSECONDS));
            return Long.signum(due != task.due ? due - task.due : ticket - task.ticket);
        }

        public void run() {
            long time = due, started = Schedule.onStart(time);
            if (started != time) due = started;
            if (!isWanted(this))
                cancel(false);
            else if (!isPeriodic())
                super.run();
            else if (runAndReset()) {
                due = fixedRate ? started + period : Schedule.dueIn(period);
                enqueue(queued, due);
            }
        }

        public boolean cancel(boolean interrupt) {
            boolean cancelled = super.cancel(interrupt);
            if (cancelled && removesCancelled) remove(queued);
            return cancelled;
        }
    }

    public ScheduledThreadPoolExecutor(int core) {
        this(core, Executors.defaultThreadFactory(), new AbortPolicy());
    }

    public ScheduledThreadPoolExecutor(int core, ThreadFactory factory) {
        this(core, factory, new AbortPolicy());
    }

    public ScheduledThreadPoolExecutor(int core, RejectedExecutionHandler handler) {
        this(core, Executors.defaultThreadFactory(), handler);
    }

    public ScheduledThreadPoolExecutor(int core, ThreadFactory factory, RejectedExecutionHandler handler) {
        super(core, Integer.MAX_VALUE, 10, TimeUnit.MILLISECONDS,
                (BlockingQueue<Runnable>) (Object) new Schedule(), factory, handler);
    }

    protected <V> RunnableScheduledFuture<V> decorateTask(Runnable given, RunnableScheduledFuture<V> task) {
        return task;
    }

    protected <V> RunnableScheduledFuture<V> decorateTask(Callable<V> given, RunnableScheduledFuture<V> task) {
        return task;
    }

    private boolean isWanted(RunnableScheduledFuture<?> task) {
        if (!isShutdown()) return true;
        if (isStopping() || task.isCancelled()) return false;
        return task.isPeriodic() ? keepsPeriodic : keepsDelayed || task.getDelay(TimeUnit.NANOSECONDS) <= 0;
    }

    void performed(Runnable task) {
        if (task instanceof Task<?> own && own.period != 0 && !isShutdown()) Schedule.onRepeat();
    }

    private Schedule tasks() {
        return (Schedule) (Object) super.getQueue();
    }

    private void enqueue(RunnableScheduledFuture<?> task, long due) {
        tasks().add(task, due);
        if (!isWanted(task) && remove(task))
            task.cancel(false);
        else if (!prestartCoreThread() && getPoolSize() == 0)
            hire(null, 1);
    }

    private <V> ScheduledFuture<V> add(Task<V> task, RunnableScheduledFuture<V> decorated) {
        if (decorated != task) task.queued = decorated;
        if (isShutdown())
            getRejectedExecutionHandler().rejectedExecution(decorated, this);
        else
            enqueue(decorated, task.due);
        return decorated;
    }

    private ScheduledFuture<?> add(Runnable given, long delay, long period, TimeUnit unit, boolean fixedRate) {
        Task<Object> task = new Task<>(Executors.callable(given), unit.toNanos(delay), unit.toNanos(period), fixedRate);
        return add(task, decorateTask(given, task));
    }

    private ScheduledFuture<?> repeat(Runnable task, long delay, long period, TimeUnit unit, boolean fixedRate) {
        if (task != null && period <= 0) throw new IllegalArgumentException();
        return add(task, delay, period, unit, fixedRate);
    }

    public <V> ScheduledFuture<V> schedule(Callable<V> given, long delay, TimeUnit unit) {
        Task<V> task = new Task<>(given, unit.toNanos(delay), 0, false);
        return add(task, decorateTask(given, task));
    }

    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        return add(task, delay, 0, unit, false);
    }

    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long delay, long period, TimeUnit unit) {
        return repeat(task, delay, period, unit, true);
    }

    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long delay, long pause, TimeUnit unit) {
        return repeat(task, delay, pause, unit, false);
    }

    public void execute(Runnable task) {
        schedule(task, 0, TimeUnit.NANOSECONDS);
    }

    public Future<?> submit(Runnable task) {
        return schedule(task, 0, TimeUnit.NANOSECONDS);
    }

    public <T> Future<T> submit(Runnable task, T result) {
        return submit(Executors.callable(task, result));
    }

    public <T> Future<T> submit(Callable<T> task) {
        return schedule(task, 0, TimeUnit.NANOSECONDS);
    }

    void dropUnwanted() {
        for (Object queued : tasks().toArray()) {
            if (queued instanceof RunnableScheduledFuture<?> task && !isWanted(task) && remove(task))
                task.cancel(false);
        }
    }

    public boolean getRemoveOnCancelPolicy() {
        return removesCancelled;
    }

    public void setRemoveOnCancelPolicy(boolean on) {
        removesCancelled = on;
    }

    public boolean getContinueExistingPeriodicTasksAfterShutdownPolicy() {
        return keepsPeriodic;
    }

    public void setContinueExistingPeriodicTasksAfterShutdownPolicy(boolean on) {
        keepsPeriodic = on;
        dropUnwanted();
    }

    public boolean getExecuteExistingDelayedTasksAfterShutdownPolicy() {
        return keepsDelayed;
    }

    public void setExecuteExistingDelayedTasksAfterShutdownPolicy(boolean on) {
        keepsDelayed = on;
        dropUnwanted();
    }
}
