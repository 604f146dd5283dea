package java.util.concurrent;

/** A task that returns a result or throws. */
@FunctionalInterface
public interface Callable<V> {
    V call() throws Exception;
}
