package java.io;

import java.util.Objects;

/** A source of bytes. */
public abstract class InputStream implements Closeable {
    public InputStream() {}

    public abstract int read() throws IOException;

    public int read(byte[] buffer) throws IOException {
        return read(buffer, 0, buffer.length);
    }

    public int read(byte[] buffer, int start, int count) throws IOException {
        Objects.checkFromIndexSize(start, count, buffer.length);
        for (int done = 0; done < count; done++) {
            int next = read();
            if (next < 0) return done == 0 ? -1 : done;
            buffer[start + done] = (byte) next;
        }
        return count;
    }

    public byte[] readAllBytes() throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        transferTo(all);
        return all.toByteArray();
    }

    public long transferTo(OutputStream out) throws IOException {
        long count = 0;
        for (int next = read(); next >= 0; next = read(), count++) out.write(next);
        return count;
    }

    public long skip(long count) throws IOException {
        long skipped = 0;
        while (skipped < count && read() >= 0) skipped++;
        return skipped;
    }

    public int available() throws IOException {
        return 0;
    }

    public void close() throws IOException {}
}
