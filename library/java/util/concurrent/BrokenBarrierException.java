package java.util.concurrent;

/** Another party gave up waiting at the barrier. */
public class BrokenBarrierException extends Exception {
    public BrokenBarrierException() {}

    public BrokenBarrierException(String message) {
        super(message);
    }
}
