package java.util;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.function.Function;
import jfence.internal.Walks;

/** Reads lines, and tokens that white space separates. */
public final class Scanner implements Iterator<String>, Closeable {
    private final Reader in;
    private final char[] buffer = new char[1024];
    /** What has been read. All before {@code position} has been used. */
    private final StringBuilder text = new StringBuilder();
    private int position;
    private int tokenEnd;
    private boolean closed;

    public Scanner(String source) {
        in = new StringReader(source);
    }

    public Scanner(InputStream source) {
        in = new InputStreamReader(source);
    }

    public Scanner(InputStream source, Charset charset) {
        in = new InputStreamReader(source, charset);
    }

    public Scanner(InputStream source, String charset) {
        this(source, Charset.forName(charset));
    }

    /** -1 at the end. */
    private int charAt(int index) {
        if (closed) throw new IllegalStateException("Scanner closed");
        try {
            while (index >= text.length()) {
                int count = in.read(buffer);
                if (count < 0) return -1;
                text.append(buffer, 0, count);
            }
        } catch (IOException e) {
            return -1;
        }
        return text.charAt(index);
    }

    private void useUpTo(int index) {
        position = index;
        if (position > 4096 && position > text.length() / 2) {
            text.delete(0, position);
            position = 0;
        }
    }

    /** The next token, or null. */
    private String peek() {
        int start = position;
        while (Character.isWhitespace(charAt(start))) start++;
        tokenEnd = start;
        while (charAt(tokenEnd) >= 0 && !Character.isWhitespace(charAt(tokenEnd))) tokenEnd++;
        return start == tokenEnd ? null : text.substring(start, tokenEnd);
    }

    public boolean hasNext() {
        return peek() != null;
    }

    public String next() {
        String token = Walks.present(peek());
        useUpTo(tokenEnd);
        return token;
    }

    public boolean hasNextLine() {
        return charAt(position) >= 0;
    }

    public String nextLine() {
        if (!hasNextLine()) throw new NoSuchElementException("No line found");
        int end = position;
        while (charAt(end) >= 0 && charAt(end) != '\n' && charAt(end) != '\r') end++;
        String line = text.substring(position, end);
        useUpTo(end + (charAt(end) < 0 ? 0 : charAt(end) == '\r' && charAt(end + 1) == '\n' ? 2 : 1));
        return line;
    }

    private boolean has(Function<String, Object> parser) {
        String token = peek();
        try {
            return token != null && parser.apply(ungrouped(token)) != null;
        } catch (NumberFormatException e) {
            return false;
        }
    }

    private Object take(Function<String, Object> parser) {
        String token = Walks.present(peek());
        try {
            Object value = parser.apply(ungrouped(token));
            useUpTo(tokenEnd);
            return value;
        } catch (NumberFormatException e) {
            position = tokenEnd - token.length();
            throw token.matches("[-+]?\\d+") ? new InputMismatchException(e.getMessage())
                                             : new InputMismatchException();
        }
    }

    /** Takes the commas out of "1,234.5", if they are where they belong. */
    private static String ungrouped(String token) {
        if (token.indexOf(',') < 0) return token;
        String shape = token.replaceAll("^[-+]|\\.\\d*$", "").replaceAll("\\d", "0").replace(",000", ",");
        return shape.matches("0{1,3},+") ? token.replace(",", "") : token;
    }

    private static Object parseBoolean(String token) {
        if (!token.equalsIgnoreCase("true") && !token.equalsIgnoreCase("false")) throw new NumberFormatException();
        return Boolean.valueOf(token);
    }

    /** Refuses the suffixes of Java's literals, as in "1d". */
    private static String decimal(String token) {
        if ("dDfF".indexOf(token.charAt(token.length() - 1)) >= 0) throw new NumberFormatException();
        return token;
    }

    public boolean hasNextBoolean() {
        return has(Scanner::parseBoolean);
    }

    public boolean nextBoolean() {
        return (Boolean) take(Scanner::parseBoolean);
    }

    public boolean hasNextInt() {
        return has(token -> Integer.valueOf(token));
    }

    public int nextInt() {
        return (Integer) take(token -> Integer.valueOf(token));
    }

    public boolean hasNextLong() {
        return has(token -> Long.valueOf(token));
    }

    public long nextLong() {
        return (Long) take(token -> Long.valueOf(token));
    }

    public boolean hasNextShort() {
        return has(token -> Short.valueOf(token));
    }

    public short nextShort() {
        return (Short) take(token -> Short.valueOf(token));
    }

    public boolean hasNextByte() {
        return has(token -> Byte.valueOf(token));
    }

    public byte nextByte() {
        return (Byte) take(token -> Byte.valueOf(token));
    }

    public boolean hasNextFloat() {
        return has(token -> Float.valueOf(decimal(token)));
    }

    public float nextFloat() {
        return (Float) take(token -> Float.valueOf(decimal(token)));
    }

    public boolean hasNextDouble() {
        return has(token -> Double.valueOf(decimal(token)));
    }

    public double nextDouble() {
        return (Double) take(token -> Double.valueOf(decimal(token)));
    }

    public void close() {
        closed = true;
    }
}
