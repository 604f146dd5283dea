package java.io;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Objects;
import jfence.internal.ArrayCopy;

/** Collects bytes in memory. */
public class ByteArrayOutputStream extends OutputStream {
    protected byte[] buf;
    protected int count;

    public ByteArrayOutputStream() {
        this(32);
    }

    public ByteArrayOutputStream(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("Negative initial size: " + capacity);
        buf = new byte[capacity];
    }

    public synchronized void write(int b) {
        if (count == buf.length) buf = Arrays.copyOf(buf, 2 * count + 1);
        buf[count++] = (byte) b;
    }

    public synchronized void write(byte[] bytes, int start, int length) {
        Objects.checkFromIndexSize(start, length, bytes.length);
        if (length > buf.length - count) buf = Arrays.copyOf(buf, 2 * count + length);
        ArrayCopy.copy(bytes, start, buf, count, length);
        count += length;
    }

    public void writeBytes(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    public synchronized void writeTo(OutputStream out) throws IOException {
        out.write(buf, 0, count);
    }

    public synchronized void reset() {
        count = 0;
    }

    public synchronized int size() {
        return count;
    }

    public synchronized byte[] toByteArray() {
        return Arrays.copyOf(buf, count);
    }

    public synchronized String toString() {
        return new String(buf, 0, count);
    }

    public synchronized String toString(Charset charset) {
        return new String(buf, 0, count, charset);
    }

    public String toString(String charset) throws UnsupportedEncodingException {
        return toString(Charset.named(charset));
    }
}
