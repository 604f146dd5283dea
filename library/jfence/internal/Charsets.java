package jfence.internal;

import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;

/** The kernel's use of encodings. */
public final class Charsets {
    private Charsets() {}

    public static Charset named(String name) throws UnsupportedEncodingException {
        return Charset.named(name);
    }

    public static byte[] encode(String text, Charset charset) {
        return charset.toBytes(text);
    }

    public static String decode(byte[] bytes, int start, int end, Charset charset) {
        return charset.toText(bytes, start, end);
    }
}
