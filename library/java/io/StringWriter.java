package java.io;

/** Collects characters in memory. */
public class StringWriter extends Writer {
    private final StringBuffer text = new StringBuffer();

    public StringWriter() {}

    public StringWriter(int capacity) {}

    public void write(char[] chars, int start, int count) {
        text.append(chars, start, count);
    }

    public void write(int c) {
        text.append((char) c);
    }

    public void write(String more) {
        text.append(more);
    }

    public void write(String more, int start, int count) {
        text.append(more, start, start + count);
    }

    public StringWriter append(CharSequence more) {
        text.append(more);
        return this;
    }

    public StringWriter append(CharSequence more, int start, int end) {
        text.append(more, start, end);
        return this;
    }

    public StringWriter append(char c) {
        text.append(c);
        return this;
    }

    public StringBuffer getBuffer() {
        return text;
    }

    public String toString() {
        return text.toString();
    }

    public void flush() {}

    public void close() throws IOException {}
}
