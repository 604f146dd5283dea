package java.util.concurrent;

import java.util.concurrent.atomic.AtomicInteger;

/** A task that completes when it is told to once more than its pending count. Each change of the count orders. */
public abstract class CountedCompleter<T> extends ForkJoinTask<T> {
    private final CountedCompleter<?> completer;
    private final AtomicInteger pending;

    protected CountedCompleter(CountedCompleter<?> completer, int pending) {
        this.completer = completer;
        this.pending = new AtomicInteger(pending);
    }

    protected CountedCompleter(CountedCompleter<?> completer) {
        this(completer, 0);
    }

    protected CountedCompleter() {
        this(null, 0);
    }

    public abstract void compute();

    public void onCompletion(CountedCompleter<?> caller) {}

    public boolean onExceptionalCompletion(Throwable thrown, CountedCompleter<?> caller) {
        return true;
    }

    public final CountedCompleter<?> getCompleter() {
        return completer;
    }

    public final int getPendingCount() {
        return pending.get();
    }

    public final void setPendingCount(int count) {
        pending.set(count);
    }

    public final void addToPendingCount(int step) {
        pending.addAndGet(step);
    }

    public final boolean compareAndSetPendingCount(int expected, int count) {
        return pending.compareAndSet(expected, count);
    }

    public final int decrementPendingCountUnlessZero() {
        while (true) {
            int count = pending.get();
            if (count == 0 || pending.compareAndSet(count, count - 1)) return count;
        }
    }

    public final CountedCompleter<?> getRoot() {
        CountedCompleter<?> root = this;
        while (root.completer != null) root = root.completer;
        return root;
    }

    public final void tryComplete() {
        CountedCompleter<?> caller = this;
        for (CountedCompleter<?> task = firstComplete(); task != null; task = task.nextComplete()) {
            task.onCompletion(caller);
            caller = task;
        }
    }

    public final void propagateCompletion() {
        CountedCompleter<?> task = firstComplete();
        while (task != null) task = task.nextComplete();
    }

    public void complete(T result) {
        setRawResult(result);
        onCompletion(this);
        quietlyComplete();
        if (completer != null) completer.tryComplete();
    }

    public final CountedCompleter<?> firstComplete() {
        return decrementPendingCountUnlessZero() == 0 ? this : null;
    }

    public final CountedCompleter<?> nextComplete() {
        if (completer != null) return completer.firstComplete();
        quietlyComplete();
        return null;
    }

    public final void quietlyCompleteRoot() {
        getRoot().quietlyComplete();
    }

    public final void helpComplete(int most) {}

    final boolean fail(Throwable thrown) {
        return fail(thrown, this);
    }

    private boolean fail(Throwable thrown, CountedCompleter<?> caller) {
        if (!super.fail(thrown)) return false;
        if (onExceptionalCompletion(thrown, caller) && completer != null) completer.fail(thrown, this);
        return true;
    }

    protected final boolean exec() {
        compute();
        return false;
    }

    public T getRawResult() {
        return null;
    }

    protected void setRawResult(T result) {}
}
