package java.nio;

public final class ByteBufferPatch {
    /** Null for a direct buffer. */
    public static Object baseOf(ByteBuffer buffer) {
        return buffer.hb;
    }

    /** The offset of its first byte from its base. */
    public static long addressOf(ByteBuffer buffer) {
        return buffer.address;
    }
}
