package java.util.concurrent;

import java.util.List;
import java.util.Objects;

/** Starts a thread for each task. The monitor of the ring of running tasks guards it and the shutdown. */
final class ThreadForEachTask extends AbstractExecutorService {
    private final class Job implements Runnable {
        Job before = this, after = this;
        Runnable task;
        Thread thread;

        public void run() {
            try {
                task.run();
            } finally {
                leave(this);
            }
        }
    }

    private final ThreadFactory factory;
    private final Job ring = new Job();
    private final CountDownLatch termination = new CountDownLatch(1);
    private volatile boolean isShutdown;

    ThreadForEachTask(ThreadFactory factory) {
        this.factory = Objects.requireNonNull(factory);
    }

    public void execute(Runnable task) {
        Job job = new Job();
        job.task = Objects.requireNonNull(task);
        job.thread = isShutdown ? null : factory.newThread(job);
        synchronized (ring) {
            if (job.thread == null || isShutdown) throw new RejectedExecutionException();
            job.before = ring.before;
            job.after = ring;
            job.before.after = job;
            ring.before = job;
        }
        try {
            job.thread.start();
        } catch (Throwable thrown) {
            leave(job);
            throw thrown;
        }
    }

    private void leave(Job job) {
        synchronized (ring) {
            job.before.after = job.after;
            job.after.before = job.before;
            if (isShutdown && ring.after == ring) termination.countDown();
        }
    }

    public void shutdown() {
        synchronized (ring) {
            isShutdown = true;
            if (ring.after == ring) termination.countDown();
        }
    }

    public List<Runnable> shutdownNow() {
        shutdown();
        synchronized (ring) {
            for (Job job = ring.after; job != ring; job = job.after) job.thread.interrupt();
        }
        return List.of();
    }

    public boolean isShutdown() {
        return isShutdown;
    }

    public boolean isTerminated() {
        return termination.getCount() == 0;
    }

    public boolean awaitTermination(long time, TimeUnit unit) throws InterruptedException {
        return termination.await(time, unit);
    }
}
