package java.util.concurrent;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import jfence.internal.Deadline;

/** A task that runs at most once, and keeps its outcome. */
public class FutureTask<V> implements RunnableFuture<V> {
    private static final Object CANCELLED = new Object();

    private final Promise promise = new Promise();
    /**
     * The running thread, or this task while a canceller interrupts that thread. The runner writes it and
     * then reads the promise, and a canceller does the reverse, so both are volatile.
     */
    private final AtomicReference<Object> runner = new AtomicReference<>();
    private Callable<V> task;

    public FutureTask(Callable<V> task) {
        this.task = Objects.requireNonNull(task);
    }

    public FutureTask(Runnable task, V result) {
        this.task = Executors.callable(task, result);
    }

    public void run() {
        call(true);
    }

    protected boolean runAndReset() {
        return call(false) && !isDone();
    }

    private boolean call(boolean keepsResult) {
        Thread self = Thread.currentThread();
        if (promise.isSettled() || !runner.compareAndSet(null, self)) return false;
        try {
            if (promise.isSettled()) return false;
            V result;
            try {
                result = task.call();
            } catch (Throwable thrown) {
                setException(thrown);
                return false;
            }
            if (keepsResult) set(result);
            return true;
        } finally {
            // Waits for an interrupt that is on its way, so that it cannot hit the thread's next task.
            while (!runner.compareAndSet(self, null)) Thread.yield();
        }
    }

    protected void set(V result) {
        if (promise.settle(result)) done();
    }

    protected void setException(Throwable thrown) {
        if (promise.settle(new Failure(thrown))) done();
    }

    protected void done() {}

    public boolean cancel(boolean interrupt) {
        if (!promise.settle(CANCELLED)) return false;
        if (interrupt && runner.get() instanceof Thread thread && runner.compareAndSet(thread, this)) {
            try {
                thread.interrupt();
            } finally {
                runner.setRelease(thread);
            }
        }
        done();
        return true;
    }

    public boolean isDone() {
        return promise.isSettled();
    }

    public boolean isCancelled() {
        return promise.isSettled() && promise.outcome() == CANCELLED;
    }

    public V get() throws InterruptedException, ExecutionException {
        promise.awaitInterruptibly(this, "for the result of", null);
        return result();
    }

    public V get(long time, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        if (!promise.awaitInterruptibly(this, "for the result of", new Deadline(time, unit)))
            throw new TimeoutException();
        return result();
    }

    private V result() throws ExecutionException {
        Object outcome = promise.outcome();
        if (outcome == CANCELLED) throw new CancellationException();
        if (outcome instanceof Failure failure) throw new ExecutionException(failure.cause);
        return (V) outcome;
    }

    public String toString() {
        if (!promise.isSettled()) return super.toString() + "[Not completed, task = " + task + "]";
        if (promise.outcome() instanceof Failure failure)
            return super.toString() + "[Completed exceptionally: " + failure.cause + "]";
        return super.toString() + (isCancelled() ? "[Cancelled]" : "[Completed normally]");
    }
}
