package java.io;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Turns characters into bytes. */
public class OutputStreamWriter extends BufferingWriter {
    private final OutputStream out;
    private final Charset charset;

    public OutputStreamWriter(OutputStream out) {
        this(out, StandardCharsets.UTF_8);
    }

    public OutputStreamWriter(OutputStream out, String charset) throws UnsupportedEncodingException {
        this(out, Charset.named(charset));
    }

    public OutputStreamWriter(OutputStream out, Charset charset) {
        this.out = Objects.requireNonNull(out);
        this.charset = Objects.requireNonNull(charset);
    }

    void pass(String text) throws IOException {
        if (charset == StandardCharsets.UTF_8 && out.getClass() == PrintStream.class)
            ((PrintStream) out).print(text);
        else
            out.write(text.getBytes(charset));
    }

    Flushable sink() {
        return out;
    }
}
