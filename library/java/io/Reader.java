package java.io;

/** A source of characters. */
public abstract class Reader implements Closeable {
    protected Object lock = this;

    protected Reader() {}

    public abstract int read(char[] buffer, int start, int count) throws IOException;
    public abstract void close() throws IOException;

    public int read(char[] buffer) throws IOException {
        return read(buffer, 0, buffer.length);
    }

    public int read() throws IOException {
        char[] one = new char[1];
        return read(one, 0, 1) < 0 ? -1 : one[0];
    }

    public boolean ready() throws IOException {
        return false;
    }
}
