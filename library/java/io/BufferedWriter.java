package java.io;

import java.util.Objects;

/** Passes characters on in large pieces. */
public class BufferedWriter extends BufferingWriter {
    private final Writer out;

    public BufferedWriter(Writer out) {
        this.out = Objects.requireNonNull(out);
    }

    public BufferedWriter(Writer out, int size) {
        this(out);
    }

    void pass(String text) throws IOException {
        out.write(text);
    }

    Flushable sink() {
        return out;
    }

    public void newLine() throws IOException {
        write("\n");
    }
}
