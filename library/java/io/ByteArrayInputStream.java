package java.io;

import java.util.Objects;
import jfence.internal.ArrayCopy;

/** Reads the bytes of an array. */
public class ByteArrayInputStream extends InputStream {
    protected byte[] buf;
    protected int pos;
    protected int count;

    public ByteArrayInputStream(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    public ByteArrayInputStream(byte[] bytes, int start, int length) {
        buf = bytes;
        pos = start;
        count = Math.min(start + length, bytes.length);
    }

    public synchronized int read() {
        return pos < count ? buf[pos++] & 0xff : -1;
    }

    public synchronized int read(byte[] buffer, int start, int length) {
        Objects.checkFromIndexSize(start, length, buffer.length);
        if (pos >= count) return -1;
        int taken = Math.min(length, available());
        ArrayCopy.copy(buf, pos, buffer, start, taken);
        pos += taken;
        return taken;
    }

    public synchronized byte[] readAllBytes() {
        byte[] rest = new byte[available()];
        read(rest, 0, rest.length);
        return rest;
    }

    public synchronized int available() {
        return count - pos;
    }
}
