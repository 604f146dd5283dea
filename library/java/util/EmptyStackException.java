package java.util;

/** The {@link Stack} has no top. */
public class EmptyStackException extends RuntimeException {
    public EmptyStackException() {}
}
