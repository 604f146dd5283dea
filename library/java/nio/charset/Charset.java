package java.nio.charset;

import java.io.UnsupportedEncodingException;

/** One of the encodings in {@link StandardCharsets}. */
public abstract class Charset implements Comparable<Charset> {
    private final String name;

    Charset(String name) {
        this.name = name;
    }

    public static Charset defaultCharset() {
        return StandardCharsets.UTF_8;
    }

    public static Charset forName(String name) {
        return switch (name.toUpperCase().replace("-", "").replace("_", "")) {
            case "UTF8" -> StandardCharsets.UTF_8;
            case "USASCII", "ASCII" -> StandardCharsets.US_ASCII;
            case "ISO88591", "LATIN1" -> StandardCharsets.ISO_8859_1;
            case "UTF16" -> StandardCharsets.UTF_16;
            case "UTF16BE" -> StandardCharsets.UTF_16BE;
            case "UTF16LE" -> StandardCharsets.UTF_16LE;
            default -> throw new IllegalArgumentException(name);
        };
    }

    /** For the library's methods that take an encoding's name. */
    public static Charset named(String name) throws UnsupportedEncodingException {
        try {
            return forName(name);
        } catch (IllegalArgumentException e) {
            throw new UnsupportedEncodingException(name);
        }
    }

    /** For {@link String}. */
    public abstract byte[] toBytes(String text);
    /** For {@link String}. */
    public abstract String toText(byte[] bytes, int start, int end);

    public final String name() {
        return name;
    }

    public String displayName() {
        return name;
    }

    public final String toString() {
        return name;
    }

    public final int compareTo(Charset other) {
        return name.compareToIgnoreCase(other.name);
    }
}
