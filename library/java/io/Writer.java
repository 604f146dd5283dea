package java.io;

/** A sink for characters. */
public abstract class Writer implements Appendable, Closeable, Flushable {
    protected Object lock = this;

    protected Writer() {}

    public abstract void write(char[] chars, int start, int count) throws IOException;
    public abstract void flush() throws IOException;
    public abstract void close() throws IOException;

    public void write(int c) throws IOException {
        write(new char[] {(char) c}, 0, 1);
    }

    public void write(char[] chars) throws IOException {
        write(chars, 0, chars.length);
    }

    public void write(String text) throws IOException {
        write(text, 0, text.length());
    }

    public void write(String text, int start, int count) throws IOException {
        write(text.substring(start, start + count).toCharArray(), 0, count);
    }

    public Writer append(CharSequence text) throws IOException {
        write(String.valueOf(text));
        return this;
    }

    public Writer append(CharSequence text, int start, int end) throws IOException {
        return append(String.valueOf(text).substring(start, end));
    }

    public Writer append(char c) throws IOException {
        write(c);
        return this;
    }
}
