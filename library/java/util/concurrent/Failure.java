package java.util.concurrent;

/** The outcome of a future that threw, or was cancelled. */
final class Failure {
    final Throwable cause;

    Failure(Throwable cause) {
        this.cause = cause;
    }
}
