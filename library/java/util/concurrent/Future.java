package java.util.concurrent;

/** A result that may not be there yet. */
public interface Future<V> {
    enum State { RUNNING, SUCCESS, FAILED, CANCELLED }

    boolean cancel(boolean interrupt);
    boolean isCancelled();
    boolean isDone();
    V get() throws InterruptedException, ExecutionException;
    V get(long time, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException;

    default State state() {
        if (!isDone()) return State.RUNNING;
        return isCancelled() ? State.CANCELLED : outcome() instanceof Failure ? State.FAILED : State.SUCCESS;
    }

    default V resultNow() {
        require(State.SUCCESS);
        return (V) outcome();
    }

    default Throwable exceptionNow() {
        require(State.FAILED);
        return ((Failure) outcome()).cause;
    }

    private void require(State wanted) {
        State state = state();
        if (state == wanted) return;
        throw new IllegalStateException(switch (state) {
            case RUNNING -> "Task has not completed";
            case SUCCESS -> "Task completed with a result";
            case FAILED -> "Task completed with exception";
            case CANCELLED -> "Task was cancelled";
        });
    }

    /** Of one that is done. It keeps the thread's interrupt status. */
    private Object outcome() {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return get();
                } catch (InterruptedException e) {
                    interrupted = true;
                } catch (ExecutionException e) {
                    return new Failure(e.getCause());
                }
            }
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }
}
