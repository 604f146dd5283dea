package java.io;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import jfence.internal.ArrayCopy;
import jfence.internal.Utf8;

/** Turns bytes into characters. */
public class InputStreamReader extends PieceReader {
    private final InputStream in;
    private final Charset charset;
    private final byte[] bytes = new byte[4096];
    /** The bytes so far of an unfinished character. */
    private int held;

    public InputStreamReader(InputStream in) {
        this(in, StandardCharsets.UTF_8);
    }

    public InputStreamReader(InputStream in, String charset) throws UnsupportedEncodingException {
        this(in, Charset.named(charset));
    }

    public InputStreamReader(InputStream in, Charset charset) {
        this.in = Objects.requireNonNull(in);
        this.charset = Objects.requireNonNull(charset);
    }

    String nextPiece() throws IOException {
        int added = in.read(bytes, held, bytes.length - held);
        if (added < 0 && held == 0) return null;
        int count = held + Math.max(added, 0);
        int whole = added >= 0 && charset == StandardCharsets.UTF_8 ? Utf8.wholeLength(bytes, count) : count;
        String text = new String(bytes, 0, whole, charset);
        held = count - whole;
        ArrayCopy.copy(bytes, whole, bytes, 0, held);
        return text;
    }

    public void close() throws IOException {
        markClosed();
        in.close();
    }
}
