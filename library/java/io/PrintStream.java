package java.io;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import jfence.internal.Charsets;
import jfence.internal.Format;
import jfence.internal.Utf8;
import jfence.internal.Vm;

/**
 * Prints values as UTF-8, holding the monitor, as the JDK's does.
 */
public class PrintStream extends FilterOutputStream implements Appendable, Closeable {
    /** 1 or 2 for a standard stream; 0 for one that writes to {@code out}. */
    private final int standard;
    /** Null stands for UTF-8. */
    private Charset charset;
    private boolean failed;
    /** The bytes so far of a character that is being written to a standard stream byte by byte. */
    private byte[] partial;

    /** For {@link System}. */
    public PrintStream(int standard) {
        super(null);
        this.standard = standard;
    }

    public PrintStream(OutputStream out) {
        super(Objects.requireNonNull(out, "Null output stream"));
        standard = 0;
    }

    public PrintStream(OutputStream out, boolean autoFlush) {
        this(out);
    }

    public PrintStream(OutputStream out, boolean autoFlush, String charset) throws UnsupportedEncodingException {
        this(out, autoFlush, Charsets.named(charset));
    }

    public PrintStream(OutputStream out, boolean autoFlush, Charset charset) {
        this(out);
        this.charset = Objects.requireNonNull(charset, "charset");
    }

    private void emit(String text, boolean newline) {
        if (text == null) text = "null";
        if (standard == 0) {
            String line = newline ? text + "\n" : text;
            writeBytes(charset == null ? line.getBytes() : line.getBytes(charset));
            return;
        }
        char[] chars = text.sharedChars();
        synchronized (this) {
            Vm.write(standard, chars, 0, chars.length, newline);
        }
    }

    public void print(String text) {
        emit(text, false);
    }

    public void println(String text) {
        emit(text, true);
    }

    public void println() {
        emit("", true);
    }

    public void print(boolean value) {
        emit(String.valueOf(value), false);
    }

    public void println(boolean value) {
        emit(String.valueOf(value), true);
    }

    public void print(char value) {
        emit(String.valueOf(value), false);
    }

    public void println(char value) {
        emit(String.valueOf(value), true);
    }

    public void print(int value) {
        emit(String.valueOf(value), false);
    }

    public void println(int value) {
        emit(String.valueOf(value), true);
    }

    public void print(long value) {
        emit(String.valueOf(value), false);
    }

    public void println(long value) {
        emit(String.valueOf(value), true);
    }

    public void print(float value) {
        emit(String.valueOf(value), false);
    }

    public void println(float value) {
        emit(String.valueOf(value), true);
    }

    public void print(double value) {
        emit(String.valueOf(value), false);
    }

    public void println(double value) {
        emit(String.valueOf(value), true);
    }

    public void print(char[] value) {
        emit(String.valueOf(value), false);
    }

    public void println(char[] value) {
        emit(String.valueOf(value), true);
    }

    public void print(Object value) {
        emit(String.valueOf(value), false);
    }

    public void println(Object value) {
        emit(String.valueOf(value), true);
    }

    public PrintStream printf(String format, Object... arguments) {
        return format(format, arguments);
    }

    public PrintStream printf(Locale locale, String format, Object... arguments) {
        return format(locale, format, arguments);
    }

    public PrintStream format(String format, Object... arguments) {
        return format((Locale) null, format, arguments);
    }

    public PrintStream format(Locale locale, String format, Object... arguments) {
        // Nothing can tell whether the monitor is held while strings and numbers are formatted.
        if (areValues(arguments)) return printFormatted(locale, format, arguments);
        synchronized (this) {
            return printFormatted(locale, format, arguments);
        }
    }

    private static boolean areValues(Object[] arguments) {
        for (int i = 0; arguments != null && i < arguments.length; i++) {
            Object it = arguments[i];
            boolean isNumber = it instanceof Integer || it instanceof Long || it instanceof Double || it instanceof Float;
            if (!isNumber && !(it instanceof String || it instanceof Boolean || it instanceof Character)) return false;
        }
        return true;
    }

    private PrintStream printFormatted(Locale locale, String format, Object[] arguments) {
        StringBuilder text = new StringBuilder();
        // What came before a bad specifier is still printed.
        try {
            Format.append(text, locale, format, arguments);
        } finally {
            emit(text.toString(), false);
        }
        return this;
    }

    public PrintStream append(CharSequence text) {
        print(String.valueOf(text));
        return this;
    }

    public PrintStream append(CharSequence text, int start, int end) {
        return append((text == null ? "null" : text).subSequence(start, end));
    }

    public PrintStream append(char c) {
        print(c);
        return this;
    }

    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    public void write(byte[] bytes) throws IOException {
        write(bytes, 0, bytes.length);
    }

    public void writeBytes(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    public synchronized void write(byte[] bytes, int start, int count) {
        Objects.checkFromIndexSize(start, count, bytes.length);
        if (standard == 0) {
            try {
                out.write(bytes, start, count);
            } catch (IOException e) {
                failed = true;
            }
            return;
        }
        byte[] all = partial == null ? new byte[count] : Arrays.copyOf(partial, partial.length + count);
        System.arraycopy(bytes, start, all, all.length - count, count);
        int whole = Utf8.wholeLength(all, all.length);
        partial = Arrays.copyOfRange(all, whole, all.length);
        emit(new String(all, 0, whole), false);
    }

    public void flush() {
        if (standard != 0) {
            Vm.flush(standard);
            return;
        }
        try {
            out.flush();
        } catch (IOException e) {
            failed = true;
        }
    }

    public void close() {
        flush();
        if (standard != 0) return;
        try {
            out.close();
        } catch (IOException e) {
            failed = true;
        }
    }

    public boolean checkError() {
        flush();
        return failed;
    }
}
