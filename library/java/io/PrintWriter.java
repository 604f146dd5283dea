package java.io;

import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Objects;

/** Prints values as characters, and keeps any failure to itself. */
public class PrintWriter extends Writer {
    protected Writer out;
    private final boolean flushesLines;
    private boolean failed;

    public PrintWriter(Writer out) {
        this(out, false);
    }

    public PrintWriter(Writer out, boolean flushesLines) {
        this.out = Objects.requireNonNull(out);
        this.flushesLines = flushesLines;
    }

    public PrintWriter(OutputStream out) {
        this(out, false);
    }

    public PrintWriter(OutputStream out, boolean flushesLines) {
        this(new OutputStreamWriter(out), flushesLines);
    }

    public PrintWriter(OutputStream out, boolean flushesLines, Charset charset) {
        this(new OutputStreamWriter(out, charset), flushesLines);
    }

    public synchronized void write(String text, int start, int count) {
        try {
            out.write(text, start, count);
        } catch (IOException e) {
            failed = true;
        }
    }

    public void write(String text) {
        write(text, 0, text.length());
    }

    public void write(int c) {
        write(String.valueOf((char) c));
    }

    public void write(char[] chars) {
        write(new String(chars));
    }

    public void write(char[] chars, int start, int count) {
        write(new String(chars, start, count));
    }

    public synchronized void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            failed = true;
        }
    }

    public synchronized void close() {
        try {
            out.close();
        } catch (IOException e) {
            failed = true;
        }
    }

    public synchronized boolean checkError() {
        flush();
        return failed;
    }

    public void println() {
        write("\n");
        if (flushesLines) flush();
    }

    public void print(boolean value) {
        write(String.valueOf(value));
    }

    public synchronized void println(boolean value) {
        print(value);
        println();
    }

    public void print(char value) {
        write(String.valueOf(value));
    }

    public synchronized void println(char value) {
        print(value);
        println();
    }

    public void print(int value) {
        write(String.valueOf(value));
    }

    public synchronized void println(int value) {
        print(value);
        println();
    }

    public void print(long value) {
        write(String.valueOf(value));
    }

    public synchronized void println(long value) {
        print(value);
        println();
    }

    public void print(float value) {
        write(String.valueOf(value));
    }

    public synchronized void println(float value) {
        print(value);
        println();
    }

    public void print(double value) {
        write(String.valueOf(value));
    }

    public synchronized void println(double value) {
        print(value);
        println();
    }

    public void print(char[] value) {
        write(String.valueOf(value));
    }

    public synchronized void println(char[] value) {
        print(value);
        println();
    }

    public void print(String value) {
        write(String.valueOf(value));
    }

    public synchronized void println(String value) {
        print(value);
        println();
    }

    public void print(Object value) {
        write(String.valueOf(value));
    }

    public synchronized void println(Object value) {
        print(value);
        println();
    }

    public PrintWriter printf(String format, Object... arguments) {
        return format(format, arguments);
    }

    public PrintWriter printf(Locale locale, String format, Object... arguments) {
        return format(locale, format, arguments);
    }

    public PrintWriter format(String format, Object... arguments) {
        return format((Locale) null, format, arguments);
    }

    public PrintWriter format(Locale locale, String format, Object... arguments) {
        write(String.format(locale, format, arguments));
        if (flushesLines) flush();
        return this;
    }

    public PrintWriter append(CharSequence text) {
        print(text);
        return this;
    }

    public PrintWriter append(CharSequence text, int start, int end) {
        return append(String.valueOf(text).substring(start, end));
    }

    public PrintWriter append(char c) {
        write(c);
        return this;
    }
}
