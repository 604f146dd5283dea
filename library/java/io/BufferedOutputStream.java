package java.io;

/** Passes bytes on in large pieces. */
public class BufferedOutputStream extends FilterOutputStream {
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
    private final int size;

    public BufferedOutputStream(OutputStream out) {
        this(out, 8192);
    }

    public BufferedOutputStream(OutputStream out, int size) {
        super(out);
        if (size <= 0) throw new IllegalArgumentException("Buffer size <= 0");
        this.size = size;
    }

    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    public synchronized void write(byte[] bytes, int start, int count) throws IOException {
        if (count > size - pending.size()) drain();
        pending.write(bytes, start, count);
    }

    private void drain() throws IOException {
        pending.writeTo(out);
        pending.reset();
    }

    public synchronized void flush() throws IOException {
        drain();
        out.flush();
    }
}
