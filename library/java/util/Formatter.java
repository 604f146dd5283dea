package java.util;

import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;

/** Appends formatted text to a builder or a stream. */
public final class Formatter implements Closeable, Flushable {
    private final Appendable out;
    private final Locale locale;

    public Formatter() {
        this(null, null);
    }

    public Formatter(Appendable out) {
        this(out, null);
    }

    public Formatter(PrintStream out) {
        this(out, null);
    }

    public Formatter(Locale locale) {
        this(null, locale);
    }

    public Formatter(Appendable out, Locale locale) {
        this.out = out == null ? new StringBuilder() : out;
        this.locale = locale;
    }

    public Formatter format(String format, Object... arguments) {
        return format(locale, format, arguments);
    }

    public Formatter format(Locale locale, String format, Object... arguments) {
        try {
            out.append(String.format(locale, format, arguments));
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Appendable out() {
        return out;
    }

    public void flush() {
        try {
            if (out instanceof Flushable stream) stream.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void close() {
        flush();
    }

    public String toString() {
        return out.toString();
    }
}
