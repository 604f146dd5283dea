package java.lang;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Serializable;
import jfence.internal.Vm;

/** Anything that can be thrown. The stack is captured as raw frames, and named only when asked for. */
public class Throwable implements Serializable {
    private final String message;
    private Throwable cause;
    private boolean causeIsSet;
    private boolean suppressionOff;
    private boolean stackTraceOff;
    private long[] frames;
    private StackTraceElement[] stackTrace;
    private Throwable[] suppressed;

    public Throwable() {
        message = null;
        fillInStackTrace();
    }

    public Throwable(String message) {
        this.message = message;
        fillInStackTrace();
    }

    public Throwable(String message, Throwable cause) {
        this(message, cause, true, true);
    }

    public Throwable(Throwable cause) {
        this(cause == null ? null : cause.toString(), cause, true, true);
    }

    protected Throwable(String message, Throwable cause, boolean suppression, boolean stackTrace) {
        this.message = message;
        this.cause = cause;
        causeIsSet = true;
        suppressionOff = !suppression;
        stackTraceOff = !stackTrace;
        if (stackTrace) fillInStackTrace();
    }

    public String getMessage() {
        return message;
    }

    public String getLocalizedMessage() {
        return getMessage();
    }

    public Throwable getCause() {
        return cause;
    }

    public synchronized Throwable initCause(Throwable cause) {
        if (causeIsSet)
            throw new IllegalStateException("Can't overwrite cause with " + (cause == null ? "a null" : cause), this);
        if (cause == this) throw new IllegalArgumentException("Self-causation not permitted", this);
        this.cause = cause;
        causeIsSet = true;
        return this;
    }

    public String toString() {
        String text = getLocalizedMessage();
        return text == null ? getClass().getName() : getClass().getName() + ": " + text;
    }

    public Throwable fillInStackTrace() {
        if (!stackTraceOff) {
            frames = Vm.backtrace(this);
            stackTrace = null;
        }
        return this;
    }

    /** The raw frame in which the stack was captured, or 0. */
    final long innermostFrame() {
        return frames == null || frames.length == 0 ? 0 : frames[0];
    }

    public StackTraceElement[] getStackTrace() {
        if (stackTrace != null) return stackTrace.clone();
        long[] raw = frames;
        StackTraceElement[] named = new StackTraceElement[raw == null ? 0 : raw.length];
        for (int i = 0; i < named.length; i++) named[i] = StackTraceElement.of(raw[i]);
        return named;
    }

    public void setStackTrace(StackTraceElement[] trace) {
        StackTraceElement[] copy = trace.clone();
        for (int i = 0; i < copy.length; i++) {
            if (copy[i] == null) throw new NullPointerException("stackTrace[" + i + "]");
        }
        if (!stackTraceOff) stackTrace = copy;
    }

    public final synchronized void addSuppressed(Throwable other) {
        if (other == this) throw new IllegalArgumentException("Self-suppression not permitted", other);
        if (other == null) throw new NullPointerException("Cannot suppress a null exception.");
        if (suppressionOff) return;
        int count = suppressed == null ? 0 : suppressed.length;
        Throwable[] longer = new Throwable[count + 1];
        for (int i = 0; i < count; i++) longer[i] = suppressed[i];
        longer[count] = other;
        suppressed = longer;
    }

    public final synchronized Throwable[] getSuppressed() {
        return suppressed == null ? new Throwable[0] : suppressed.clone();
    }

    public void printStackTrace() {
        printStackTrace(System.err);
    }

    public void printStackTrace(PrintStream out) {
        out.print(TraceText.of(this));
    }

    public void printStackTrace(PrintWriter out) {
        out.print(TraceText.of(this));
    }
}
