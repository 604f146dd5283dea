package jfence.internal;

import java.io.UnsupportedEncodingException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.IllegalCharsetNameException;
import java.nio.charset.StandardCharsets;
import java.nio.charset.UnsupportedCharsetException;
import java.util.Arrays;
import java.util.Objects;

/** The kernel's use of encodings. Each call has a coder of its own, since the cached ones are shared state. */
public final class Charsets {
    private Charsets() {}

    public static Charset named(String name) throws UnsupportedEncodingException {
        try {
            return Charset.forName(Objects.requireNonNull(name));
        } catch (IllegalCharsetNameException | UnsupportedCharsetException e) {
            throw new UnsupportedEncodingException(name);
        }
    }

    public static byte[] encode(String text, Charset charset) {
        if (charset == StandardCharsets.UTF_8) return Utf8.encode(text);
        try {
            ByteBuffer coded = charset.newEncoder()
                                       .onMalformedInput(CodingErrorAction.REPLACE)
                                       .onUnmappableCharacter(CodingErrorAction.REPLACE)
                                       .encode(CharBuffer.wrap(text.toCharArray()));
            return Arrays.copyOf(coded.array(), coded.limit());
        } catch (CharacterCodingException e) {
            throw new AssertionError(e);
        }
    }

    public static String decode(byte[] bytes, int start, int end, Charset charset) {
        if (charset == StandardCharsets.UTF_8) return Utf8.decode(bytes, start, end);
        if (charset == StandardCharsets.ISO_8859_1) return latin1(bytes, start, end - start);
        try {
            return charset.newDecoder()
                    .onMalformedInput(CodingErrorAction.REPLACE)
                    .onUnmappableCharacter(CodingErrorAction.REPLACE)
                    .decode(ByteBuffer.wrap(bytes, start, end - start))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new AssertionError(e);
        }
    }

    public static String latin1(byte[] bytes, int start, int count) {
        char[] chars = new char[count];
        for (int i = 0; i < count; i++) chars[i] = (char) (bytes[start + i] & 0xFF);
        return new String(chars, true);
    }
}
