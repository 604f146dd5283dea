package jfence.internal;

/** The steps of string concatenation: measure the parts, make one array, and put each part in it. */
public final class Concat {
    private Concat() {}

    public static String of(Object value) {
        String text = value == null ? null : value.toString();
        return text == null ? "null" : text;
    }

    public static String of(float value) {
        return Decimal.toString(value, true);
    }

    public static String of(double value) {
        return Decimal.toString(value, false);
    }

    public static String of(boolean value) {
        return value ? "true" : "false";
    }

    public static int length(String text) {
        return text.length();
    }

    public static int length(int value) {
        return Digits.length(value);
    }

    public static int length(long value) {
        return Digits.length(value);
    }

    public static char[] buffer(int length) {
        if (length < 0) throw new OutOfMemoryError("Overflow: String length out of range");
        return new char[length];
    }

    /** Each {@code put} returns the position after what it wrote. */
    public static int put(char[] buffer, int at, String text) {
        char[] chars = text.sharedChars();
        if (chars.length > buffer.length - at) throw new ArrayIndexOutOfBoundsException();
        Vm.copyElements(chars, 0, buffer, at, chars.length);
        return at + chars.length;
    }

    public static int put(char[] buffer, int at, int value) {
        return put(buffer, at, (long) value);
    }

    public static int put(char[] buffer, int at, long value) {
        int end = at + Digits.length(value);
        Digits.write(value, buffer, end);
        return end;
    }

    public static int put(char[] buffer, int at, char c) {
        buffer[at] = c;
        return at + 1;
    }

    public static String finish(char[] buffer) {
        return new String(buffer, true);
    }
}
