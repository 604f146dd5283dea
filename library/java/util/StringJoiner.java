package java.util;

/** Joins texts with a separator, between a prefix and a suffix. */
public final class StringJoiner {
    private final String separator;
    private final String prefix;
    private final String suffix;
    /** Null until something is added. */
    private StringBuilder joined;
    private String whenEmpty;

    public StringJoiner(CharSequence separator) {
        this(separator, "", "");
    }

    public StringJoiner(CharSequence separator, CharSequence prefix, CharSequence suffix) {
        this.separator = separator.toString();
        this.prefix = prefix.toString();
        this.suffix = suffix.toString();
    }

    public StringJoiner setEmptyValue(CharSequence text) {
        whenEmpty = text.toString();
        return this;
    }

    public StringJoiner add(CharSequence text) {
        if (joined == null)
            joined = new StringBuilder();
        else
            joined.append(separator);
        joined.append(text);
        return this;
    }

    public StringJoiner merge(StringJoiner other) {
        return other.joined == null ? this : add(other.joined.toString());
    }

    public int length() {
        return joined == null ? toString().length() : prefix.length() + joined.length() + suffix.length();
    }

    public String toString() {
        return joined != null ? prefix + joined + suffix : whenEmpty != null ? whenEmpty : prefix + suffix;
    }
}
