package java.util;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import jfence.internal.Support;

/** Runs tasks later, on one thread. A task that throws ends the timer. */
public class Timer {
    private static final AtomicInteger UNNAMED = new AtomicInteger();
    private final ScheduledThreadPoolExecutor pool;

    public Timer() {
        this(false);
    }

    public Timer(boolean daemon) {
        this("Timer-" + UNNAMED.getAndIncrement(), daemon);
    }

    public Timer(String name) {
        this(name, false);
    }

    public Timer(String name, boolean daemon) {
        pool = new ScheduledThreadPoolExecutor(1, (Runnable work) -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(daemon);
            return thread;
        });
        pool.prestartCoreThread();
    }

    public void schedule(TimerTask task, long delay) {
        add(task, delay, false, work -> pool.schedule(work, delay, TimeUnit.MILLISECONDS));
    }

    public void schedule(TimerTask task, long delay, long period) {
        add(task, delay, true,
                work -> pool.scheduleWithFixedDelay(work, delay, positive(period), TimeUnit.MILLISECONDS));
    }

    public void scheduleAtFixedRate(TimerTask task, long delay, long period) {
        add(task, delay, true, work -> pool.scheduleAtFixedRate(work, delay, positive(period), TimeUnit.MILLISECONDS));
    }

    private static long positive(long period) {
        if (period <= 0) throw new IllegalArgumentException("Non-positive period.");
        return period;
    }

    private void add(TimerTask task, long delay, boolean repeats, Function<Runnable, Future<?>> scheduler) {
        if (delay < 0) throw new IllegalArgumentException("Negative delay.");
        if (pool.isShutdown()) throw new IllegalStateException("Timer already cancelled.");
        task.schedule(() -> scheduler.apply(() -> {
            try {
                if (task.begin(repeats)) task.run();
            } catch (Throwable thrown) {
                cancel();
                Support.uncaught(thrown);
            }
        }));
    }

    public void cancel() {
        pool.getQueue().clear();
        pool.shutdown();
    }

    public int purge() {
        int before = pool.getQueue().size();
        pool.purge();
        return Math.max(before - pool.getQueue().size(), 0);
    }
}
