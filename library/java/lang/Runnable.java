package java.lang;

/** A piece of work with no argument and no result. */
@FunctionalInterface
public interface Runnable {
    void run();
}
