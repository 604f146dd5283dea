package java.util;

/** Splits text at any of a set of characters. */
public class StringTokenizer implements Enumeration<Object> {
    private final String text;
    private final boolean returnsDelimiters;
    private String delimiters;
    private int position;

    public StringTokenizer(String text) {
        this(text, " \t\n\r\f", false);
    }

    public StringTokenizer(String text, String delimiters) {
        this(text, delimiters, false);
    }

    public StringTokenizer(String text, String delimiters, boolean returnsDelimiters) {
        this.text = Objects.requireNonNull(text);
        this.delimiters = delimiters;
        this.returnsDelimiters = returnsDelimiters;
    }

    private int skip(int at, boolean delimiting) {
        while (at < text.length() && delimiters.indexOf(text.codePointAt(at)) >= 0 == delimiting)
            at += Character.charCount(text.codePointAt(at));
        return at;
    }

    private int start(int at) {
        return returnsDelimiters ? at : skip(at, true);
    }

    private int end(int start) {
        return Math.max(skip(start, false), start + Character.charCount(text.codePointAt(start)));
    }

    public boolean hasMoreTokens() {
        return start(position) < text.length();
    }

    public String nextToken() {
        int start = start(position);
        if (start >= text.length()) throw new NoSuchElementException();
        position = end(start);
        return text.substring(start, position);
    }

    public String nextToken(String delimiters) {
        this.delimiters = delimiters;
        return nextToken();
    }

    public int countTokens() {
        int count = 0;
        for (int at = start(position); at < text.length(); at = start(end(at))) count++;
        return count;
    }

    public boolean hasMoreElements() {
        return hasMoreTokens();
    }

    public Object nextElement() {
        return nextToken();
    }
}
