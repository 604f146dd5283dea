package java.io;

/** Holds characters back until it has many, or is flushed. */
abstract class BufferingWriter extends Writer {
    private static final int FULL = 8192;
    private final StringBuilder pending = new StringBuilder();
    private boolean closed;
    abstract void pass(String text) throws IOException;
    abstract Flushable sink();

    public synchronized void write(String text, int start, int count) throws IOException {
        if (closed) throw new IOException("Stream closed");
        pending.append(text, start, start + count);
        // Never between the halves of a surrogate pair.
        if (pending.length() >= FULL && !Character.isHighSurrogate(pending.charAt(pending.length() - 1))) drain();
    }

    public void write(char[] chars, int start, int count) throws IOException {
        write(new String(chars, start, count), 0, count);
    }

    private void drain() throws IOException {
        pass(pending.toString());
        pending.setLength(0);
    }

    public synchronized void flush() throws IOException {
        if (closed) throw new IOException("Stream closed");
        drain();
        sink().flush();
    }

    public synchronized void close() throws IOException {
        if (closed) return;
        flush();
        closed = true;
        ((Closeable) sink()).close();
    }
}
