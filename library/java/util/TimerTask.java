package java.util;

import java.util.concurrent.Future;
import java.util.function.Supplier;

/** A task for a {@link Timer}. */
public abstract class TimerTask implements Runnable {
    /** Both under the task's lock, which is not the task itself, as programs synchronize on that. */
    private final Object lock = new Object();
    private Future<?> scheduled;
    private boolean over;

    protected TimerTask() {}

    public abstract void run();

    /** Says whether it prevented a run. */
    public boolean cancel() {
        synchronized (lock) {
            boolean pending = scheduled != null && !over;
            over = true;
            if (pending) scheduled.cancel(false);
            return pending;
        }
    }

    void schedule(Supplier<Future<?>> scheduler) {
        synchronized (lock) {
            if (scheduled != null || over) throw new IllegalStateException("Task already scheduled or cancelled");
            scheduled = scheduler.get();
        }
    }

    /** Says whether it should run. */
    boolean begin(boolean repeats) {
        synchronized (lock) {
            boolean wanted = !over;
            over |= !repeats;
            return wanted;
        }
    }
}
