package java.util.concurrent;

import java.util.Objects;

/** Under the contract of a {@link ForkJoinPool}, a thread that runs one task. */
public class ForkJoinWorkerThread extends Thread {
    private final ForkJoinPool pool;
    Runnable work;

    protected ForkJoinWorkerThread(ForkJoinPool pool) {
        super(pool.threadName);
        this.pool = Objects.requireNonNull(pool);
        setDaemon(true);
    }

    protected ForkJoinWorkerThread(ThreadGroup group, ForkJoinPool pool, boolean keepsThreadLocals) {
        this(pool);
    }

    public ForkJoinPool getPool() {
        return pool;
    }

    public int getPoolIndex() {
        return 0;
    }

    public int getQueuedTaskCount() {
        return 0;
    }

    protected void onStart() {}

    protected void onTermination(Throwable thrown) {}

    public void run() {
        onStart();
        try {
            if (work != null) pool.idle.run(work);
        } catch (Throwable thrown) {
            onTermination(thrown);
            throw thrown;
        }
        onTermination(null);
    }
}
