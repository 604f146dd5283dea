package java.util.concurrent;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import jfence.internal.Deadline;

/** A future that anyone may complete, and whose dependants run when it is. {@link Stage} does the synchronizing. */
public class CompletableFuture<T> implements Future<T>, CompletionStage<T> {
    /** Marks the tasks that the asynchronous methods make. */
    public interface AsynchronousCompletionTask {}

    private static final class Clock {
        static final ScheduledThreadPoolExecutor TIMER = new ScheduledThreadPoolExecutor(1, new Daemons());
        static {
            TIMER.setRemoveOnCancelPolicy(true);
        }
    }

    /** Maps one promise's outcome to another's. A step that returns a promise defers to that one. */
    private static final class Dependant extends Stage.Listener {
        private final Stage source;
        private final Stage target;
        private final Executor executor;
        private final boolean seesFailure;
        private final UnaryOperator<Object> step;

        Dependant(Stage source, Stage target, Executor executor, boolean seesFailure, UnaryOperator<Object> step) {
            this.source = source;
            this.target = target;
            this.executor = executor;
            this.seesFailure = seesFailure;
            this.step = step;
        }

        void attach() {
            if (!source.listen(this)) Stage.tell(settled());
        }

        Stage settled() {
            if (!seesFailure && source.outcome() instanceof Failure failure)
                return target.settleQuietly(wrapped(failure.cause));
            if (executor == null) return apply();
            try {
                executor.execute(() -> Stage.tell(apply()));
                return null;
            } catch (Throwable thrown) {
                return target.settleQuietly(wrapped(thrown));
            }
        }

        private Stage apply() {
            if (target.isSettled()) return null;
            Object outcome;
            try {
                outcome = step.apply(source.outcome());
            } catch (Throwable thrown) {
                outcome = wrapped(thrown);
            }
            if (!(outcome instanceof Stage inner)) return target.settleQuietly(outcome);
            Dependant relay = relay(inner, target);
            return inner.listen(relay) ? null : relay.settled();
        }
    }

    private static final String RESULT = "for the result of";

    private final Stage promise = new Stage();

    public CompletableFuture() {}

    private static Failure wrapped(Throwable thrown) {
        return new Failure(thrown instanceof CompletionException ? thrown : new CompletionException(thrown));
    }

    private static Dependant relay(Stage source, Stage target) {
        return new Dependant(source, target, null, false, outcome -> outcome);
    }

    private <U> CompletableFuture<U> then(Executor executor, boolean seesFailure, UnaryOperator<Object> step) {
        CompletableFuture<U> next = newIncompleteFuture();
        new Dependant(promise, next.promise, executor, seesFailure, step).attach();
        return next;
    }

    private <U> CompletableFuture<U> onValue(Executor executor, Function<T, Object> step) {
        return then(executor, false, outcome -> step.apply((T) outcome));
    }

    private CompletableFuture<Void> both(CompletionStage<?> other) {
        return all(newIncompleteFuture(), this, other.toCompletableFuture());
    }

    private CompletableFuture<T> either(CompletionStage<?> other) {
        return any(newIncompleteFuture(), this, other.toCompletableFuture());
    }

    private Object observe(Object outcome, BiConsumer<? super T, ? super Throwable> action) {
        if (!(outcome instanceof Failure failure)) {
            action.accept((T) outcome, null);
            return outcome;
        }
        try {
            action.accept(null, failure.cause);
        } catch (Throwable thrown) {
            if (thrown != failure.cause) failure.cause.addSuppressed(thrown);
        }
        return wrapped(failure.cause);
    }

    public static <U> CompletableFuture<U> completedFuture(U value) {
        CompletableFuture<U> future = new CompletableFuture<>();
        future.complete(value);
        return future;
    }

    public static <U> CompletableFuture<U> failedFuture(Throwable cause) {
        CompletableFuture<U> future = new CompletableFuture<>();
        future.completeExceptionally(cause);
        return future;
    }

    public static <U> CompletionStage<U> completedStage(U value) {
        return completedFuture(value);
    }

    public static <U> CompletionStage<U> failedStage(Throwable cause) {
        return failedFuture(cause);
    }

    public static <U> CompletableFuture<U> supplyAsync(Supplier<U> supplier) {
        return supplyAsync(supplier, Daemons.POOL);
    }

    public static <U> CompletableFuture<U> supplyAsync(Supplier<U> supplier, Executor executor) {
        return new CompletableFuture<U>().completeAsync(supplier, executor);
    }

    public static CompletableFuture<Void> runAsync(Runnable task) {
        return runAsync(task, Daemons.POOL);
    }

    public static CompletableFuture<Void> runAsync(Runnable task, Executor executor) {
        Objects.requireNonNull(task);
        return supplyAsync(() -> {
            task.run();
            return (Void) null;
        }, executor);
    }

    public static CompletableFuture<Void> allOf(CompletableFuture<?>... futures) {
        return all(new CompletableFuture<Void>(), futures.clone());
    }

    private static CompletableFuture<Void> all(CompletableFuture<Void> all, CompletableFuture<?>... parts) {
        AtomicInteger pending = new AtomicInteger(parts.length);
        if (parts.length == 0) all.complete(null);
        for (CompletableFuture<?> part : parts) {
            Stage.Listener counter = new Stage.Listener() {
                Stage settled() {
                    return pending.decrementAndGet() == 0 ? all.promise.settleQuietly(firstFailure(parts)) : null;
                }
            };
            if (!part.promise.listen(counter)) Stage.tell(counter.settled());
        }
        return all;
    }

    private static Failure firstFailure(CompletableFuture<?>[] parts) {
        for (CompletableFuture<?> part : parts) {
            if (part.promise.outcome() instanceof Failure failure) return wrapped(failure.cause);
        }
        return null;
    }

    public static CompletableFuture<Object> anyOf(CompletableFuture<?>... futures) {
        return any(new CompletableFuture<Object>(), futures);
    }

    private static <U> CompletableFuture<U> any(CompletableFuture<U> any, CompletableFuture<?>... futures) {
        for (CompletableFuture<?> part : futures) relay(part.promise, any.promise).attach();
        return any;
    }

    public static Executor delayedExecutor(long delay, TimeUnit unit) {
        return delayedExecutor(delay, unit, Daemons.POOL);
    }

    public static Executor delayedExecutor(long delay, TimeUnit unit, Executor executor) {
        return task -> Clock.TIMER.schedule(() -> executor.execute(task), delay, unit);
    }

    public boolean complete(T value) {
        return settle(value);
    }

    public boolean completeExceptionally(Throwable cause) {
        return settle(new Failure(Objects.requireNonNull(cause)));
    }

    private boolean settle(Object outcome) {
        boolean isFirst = promise.settle(outcome);
        Stage.tell(promise);
        return isFirst;
    }

    public void obtrudeValue(T value) {
        promise.force(value);
        Stage.tell(promise);
    }

    public void obtrudeException(Throwable cause) {
        promise.force(new Failure(Objects.requireNonNull(cause)));
        Stage.tell(promise);
    }

    public int getNumberOfDependents() {
        return promise.countListeners();
    }

    public CompletionStage<T> minimalCompletionStage() {
        return copy();
    }

    public CompletableFuture<T> completeAsync(Supplier<? extends T> supplier) {
        return completeAsync(supplier, defaultExecutor());
    }

    public CompletableFuture<T> completeAsync(Supplier<? extends T> supplier, Executor executor) {
        Objects.requireNonNull(supplier);
        executor.execute(() -> {
            if (isDone()) return;
            Object outcome;
            try {
                outcome = supplier.get();
            } catch (Throwable thrown) {
                outcome = wrapped(thrown);
            }
            settle(outcome);
        });
        return this;
    }

    public CompletableFuture<T> orTimeout(long time, TimeUnit unit) {
        return unlessDoneIn(time, unit, () -> completeExceptionally(new TimeoutException()));
    }

    public CompletableFuture<T> completeOnTimeout(T value, long time, TimeUnit unit) {
        return unlessDoneIn(time, unit, () -> complete(value));
    }

    private CompletableFuture<T> unlessDoneIn(long time, TimeUnit unit, Runnable action) {
        if (!isDone()) {
            Future<?> alarm = Clock.TIMER.schedule(action, time, unit);
            whenComplete((value, thrown) -> alarm.cancel(false));
        }
        return this;
    }

    public boolean cancel(boolean interrupt) {
        if (!isDone()) return completeExceptionally(new CancellationException()) || isCancelled();
        Stage.tell(promise);
        return isCancelled();
    }

    private Throwable cause() {
        return promise.isSettled() && promise.outcome() instanceof Failure failure ? failure.cause : null;
    }

    public boolean isDone() {
        return promise.isSettled();
    }

    public boolean isCancelled() {
        return cause() instanceof CancellationException;
    }

    public boolean isCompletedExceptionally() {
        return cause() != null;
    }

    public T get() throws InterruptedException, ExecutionException {
        await(null);
        return result();
    }

    public T get(long time, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        if (!await(new Deadline(time, unit))) throw new TimeoutException();
        return result();
    }

    private boolean await(Deadline deadline) throws InterruptedException {
        if (promise.isSettled()) return true;
        if (!promise.awaitInterruptibly(this, RESULT, deadline)) return false;
        Stage.tell(promise);
        return true;
    }

    private T result() throws ExecutionException {
        Throwable cause = cause();
        if (cause == null) return (T) promise.outcome();
        if (cause instanceof CancellationException cancelled) throw cancelled;
        throw new ExecutionException(
                cause instanceof CompletionException && cause.getCause() != null ? cause.getCause() : cause);
    }

    public T join() {
        if (!promise.isSettled()) {
            promise.await(this, RESULT, false, null);
            Stage.tell(promise);
        }
        Object outcome = promise.outcome();
        if (!(outcome instanceof Failure failure)) return (T) outcome;
        throw (RuntimeException) (failure.cause instanceof CancellationException ? failure : wrapped(failure.cause))
                .cause;
    }

    public T getNow(T fallback) {
        return isDone() ? join() : fallback;
    }

    public CompletableFuture<T> copy() {
        return then(null, false, outcome -> outcome);
    }

    public CompletableFuture<T> toCompletableFuture() {
        return this;
    }

    public <U> CompletableFuture<U> newIncompleteFuture() {
        return new CompletableFuture<U>();
    }

    public Executor defaultExecutor() {
        return Daemons.POOL;
    }

    public String toString() {
        return super.toString()
                + (!isDone() ? "[Not completed]"
                                : cause() == null ? "[Completed normally]"
                                                  : "[Completed exceptionally: " + cause() + "]");
    }

    public <U> CompletableFuture<U> thenApply(Function<? super T, ? extends U> function) {
        return thenApplyOn(null, function);
    }

    public <U> CompletableFuture<U> thenApplyAsync(Function<? super T, ? extends U> function) {
        return thenApplyOn(defaultExecutor(), function);
    }

    public <U> CompletableFuture<U> thenApplyAsync(Function<? super T, ? extends U> function, Executor executor) {
        return thenApplyOn(Objects.requireNonNull(executor), function);
    }

    private <U> CompletableFuture<U> thenApplyOn(Executor executor, Function<? super T, ? extends U> function) {
        Objects.requireNonNull(function);
        return onValue(executor, value -> function.apply(value));
    }

    public CompletableFuture<Void> thenAccept(Consumer<? super T> function) {
        return thenAcceptOn(null, function);
    }

    public CompletableFuture<Void> thenAcceptAsync(Consumer<? super T> function) {
        return thenAcceptOn(defaultExecutor(), function);
    }

    public CompletableFuture<Void> thenAcceptAsync(Consumer<? super T> function, Executor executor) {
        return thenAcceptOn(Objects.requireNonNull(executor), function);
    }

    private CompletableFuture<Void> thenAcceptOn(Executor executor, Consumer<? super T> function) {
        Objects.requireNonNull(function);
        return onValue(executor, value -> {
            function.accept(value);
            return null;
        });
    }

    public CompletableFuture<Void> thenRun(Runnable function) {
        return thenRunOn(null, function);
    }

    public CompletableFuture<Void> thenRunAsync(Runnable function) {
        return thenRunOn(defaultExecutor(), function);
    }

    public CompletableFuture<Void> thenRunAsync(Runnable function, Executor executor) {
        return thenRunOn(Objects.requireNonNull(executor), function);
    }

    private CompletableFuture<Void> thenRunOn(Executor executor, Runnable function) {
        Objects.requireNonNull(function);
        return onValue(executor, value -> {
            function.run();
            return null;
        });
    }

    public <U> CompletableFuture<U> thenCompose(Function<? super T, ? extends CompletionStage<U>> function) {
        return thenComposeOn(null, function);
    }

    public <U> CompletableFuture<U> thenComposeAsync(Function<? super T, ? extends CompletionStage<U>> function) {
        return thenComposeOn(defaultExecutor(), function);
    }

    public <U> CompletableFuture<U> thenComposeAsync(
            Function<? super T, ? extends CompletionStage<U>> function, Executor executor) {
        return thenComposeOn(Objects.requireNonNull(executor), function);
    }

    private <U> CompletableFuture<U> thenComposeOn(
            Executor executor, Function<? super T, ? extends CompletionStage<U>> function) {
        Objects.requireNonNull(function);
        return onValue(executor, value -> function.apply(value).toCompletableFuture().promise);
    }

    public <U, V> CompletableFuture<V> thenCombine(
            CompletionStage<? extends U> other, BiFunction<? super T, ? super U, ? extends V> function) {
        return thenCombineOn(null, other, function);
    }

    public <U, V> CompletableFuture<V> thenCombineAsync(
            CompletionStage<? extends U> other, BiFunction<? super T, ? super U, ? extends V> function) {
        return thenCombineOn(defaultExecutor(), other, function);
    }

    public <U, V> CompletableFuture<V> thenCombineAsync(CompletionStage<? extends U> other,
            BiFunction<? super T, ? super U, ? extends V> function, Executor executor) {
        return thenCombineOn(Objects.requireNonNull(executor), other, function);
    }

    private <U, V> CompletableFuture<V> thenCombineOn(Executor executor, CompletionStage<? extends U> other,
            BiFunction<? super T, ? super U, ? extends V> function) {
        Objects.requireNonNull(function);
        return both(other).onValue(executor, none -> function.apply(join(), other.toCompletableFuture().join()));
    }

    public <U> CompletableFuture<Void> thenAcceptBoth(
            CompletionStage<? extends U> other, BiConsumer<? super T, ? super U> function) {
        return thenAcceptBothOn(null, other, function);
    }

    public <U> CompletableFuture<Void> thenAcceptBothAsync(
            CompletionStage<? extends U> other, BiConsumer<? super T, ? super U> function) {
        return thenAcceptBothOn(defaultExecutor(), other, function);
    }

    public <U> CompletableFuture<Void> thenAcceptBothAsync(
            CompletionStage<? extends U> other, BiConsumer<? super T, ? super U> function, Executor executor) {
        return thenAcceptBothOn(Objects.requireNonNull(executor), other, function);
    }

    private <U> CompletableFuture<Void> thenAcceptBothOn(
            Executor executor, CompletionStage<? extends U> other, BiConsumer<? super T, ? super U> function) {
        Objects.requireNonNull(function);
        return both(other).onValue(executor, none -> {
            function.accept(join(), other.toCompletableFuture().join());
            return null;
        });
    }

    public CompletableFuture<Void> runAfterBoth(CompletionStage<?> other, Runnable function) {
        return runAfterBothOn(null, other, function);
    }

    public CompletableFuture<Void> runAfterBothAsync(CompletionStage<?> other, Runnable function) {
        return runAfterBothOn(defaultExecutor(), other, function);
    }

    public CompletableFuture<Void> runAfterBothAsync(CompletionStage<?> other, Runnable function, Executor executor) {
        return runAfterBothOn(Objects.requireNonNull(executor), other, function);
    }

    private CompletableFuture<Void> runAfterBothOn(Executor executor, CompletionStage<?> other, Runnable function) {
        return both(other).thenRunOn(executor, function);
    }

    public <U> CompletableFuture<U> applyToEither(CompletionStage<? extends T> other, Function<? super T, U> function) {
        return applyToEitherOn(null, other, function);
    }

    public <U> CompletableFuture<U> applyToEitherAsync(
            CompletionStage<? extends T> other, Function<? super T, U> function) {
        return applyToEitherOn(defaultExecutor(), other, function);
    }

    public <U> CompletableFuture<U> applyToEitherAsync(
            CompletionStage<? extends T> other, Function<? super T, U> function, Executor executor) {
        return applyToEitherOn(Objects.requireNonNull(executor), other, function);
    }

    private <U> CompletableFuture<U> applyToEitherOn(
            Executor executor, CompletionStage<? extends T> other, Function<? super T, U> function) {
        return either(other).thenApplyOn(executor, function);
    }

    public CompletableFuture<Void> acceptEither(CompletionStage<? extends T> other, Consumer<? super T> function) {
        return acceptEitherOn(null, other, function);
    }

    public CompletableFuture<Void> acceptEitherAsync(CompletionStage<? extends T> other, Consumer<? super T> function) {
        return acceptEitherOn(defaultExecutor(), other, function);
    }

    public CompletableFuture<Void> acceptEitherAsync(
            CompletionStage<? extends T> other, Consumer<? super T> function, Executor executor) {
        return acceptEitherOn(Objects.requireNonNull(executor), other, function);
    }

    private CompletableFuture<Void> acceptEitherOn(
            Executor executor, CompletionStage<? extends T> other, Consumer<? super T> function) {
        return either(other).thenAcceptOn(executor, function);
    }

    public CompletableFuture<Void> runAfterEither(CompletionStage<?> other, Runnable function) {
        return runAfterEitherOn(null, other, function);
    }

    public CompletableFuture<Void> runAfterEitherAsync(CompletionStage<?> other, Runnable function) {
        return runAfterEitherOn(defaultExecutor(), other, function);
    }

    public CompletableFuture<Void> runAfterEitherAsync(CompletionStage<?> other, Runnable function, Executor executor) {
        return runAfterEitherOn(Objects.requireNonNull(executor), other, function);
    }

    private CompletableFuture<Void> runAfterEitherOn(Executor executor, CompletionStage<?> other, Runnable function) {
        return either(other).thenRunOn(executor, function);
    }

    public <U> CompletableFuture<U> handle(BiFunction<? super T, Throwable, ? extends U> function) {
        return handleOn(null, function);
    }

    public <U> CompletableFuture<U> handleAsync(BiFunction<? super T, Throwable, ? extends U> function) {
        return handleOn(defaultExecutor(), function);
    }

    public <U> CompletableFuture<U> handleAsync(
            BiFunction<? super T, Throwable, ? extends U> function, Executor executor) {
        return handleOn(Objects.requireNonNull(executor), function);
    }

    private <U> CompletableFuture<U> handleOn(
            Executor executor, BiFunction<? super T, Throwable, ? extends U> function) {
        Objects.requireNonNull(function);
        return then(executor, true,
                outcome
                -> outcome instanceof Failure failure ? function.apply(null, failure.cause)
                                                      : function.apply((T) outcome, null));
    }

    public CompletableFuture<T> whenComplete(BiConsumer<? super T, ? super Throwable> function) {
        return whenCompleteOn(null, function);
    }

    public CompletableFuture<T> whenCompleteAsync(BiConsumer<? super T, ? super Throwable> function) {
        return whenCompleteOn(defaultExecutor(), function);
    }

    public CompletableFuture<T> whenCompleteAsync(
            BiConsumer<? super T, ? super Throwable> function, Executor executor) {
        return whenCompleteOn(Objects.requireNonNull(executor), function);
    }

    private CompletableFuture<T> whenCompleteOn(Executor executor, BiConsumer<? super T, ? super Throwable> function) {
        Objects.requireNonNull(function);
        return then(executor, true, outcome -> observe(outcome, function));
    }

    public CompletableFuture<T> exceptionally(Function<Throwable, ? extends T> function) {
        return exceptionallyOn(null, function);
    }

    public CompletableFuture<T> exceptionallyAsync(Function<Throwable, ? extends T> function) {
        return exceptionallyOn(defaultExecutor(), function);
    }

    public CompletableFuture<T> exceptionallyAsync(Function<Throwable, ? extends T> function, Executor executor) {
        return exceptionallyOn(Objects.requireNonNull(executor), function);
    }

    private CompletableFuture<T> exceptionallyOn(Executor executor, Function<Throwable, ? extends T> function) {
        Objects.requireNonNull(function);
        return then(executor, true,
                outcome -> outcome instanceof Failure failure ? function.apply(failure.cause) : outcome);
    }

    public CompletableFuture<T> exceptionallyCompose(Function<Throwable, ? extends CompletionStage<T>> function) {
        return exceptionallyComposeOn(null, function);
    }

    public CompletableFuture<T> exceptionallyComposeAsync(Function<Throwable, ? extends CompletionStage<T>> function) {
        return exceptionallyComposeOn(defaultExecutor(), function);
    }

    public CompletableFuture<T> exceptionallyComposeAsync(
            Function<Throwable, ? extends CompletionStage<T>> function, Executor executor) {
        return exceptionallyComposeOn(Objects.requireNonNull(executor), function);
    }

    private CompletableFuture<T> exceptionallyComposeOn(
            Executor executor, Function<Throwable, ? extends CompletionStage<T>> function) {
        Objects.requireNonNull(function);
        return then(executor, true,
                outcome
                -> outcome instanceof Failure failure ? function.apply(failure.cause).toCompletableFuture().promise
                                                      : outcome);
    }
}
