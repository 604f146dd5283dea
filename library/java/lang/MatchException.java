package java.lang;

/** An exhaustive switch matched nothing, or a record's accessor threw while it was matched. */
public final class MatchException extends RuntimeException {
    public MatchException(String message, Throwable cause) {
        super(message, cause);
    }
}
