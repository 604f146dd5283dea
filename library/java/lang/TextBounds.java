package java.lang;

/** The exceptions for bad positions in text, kept out of the methods that must stay small. */
final class TextBounds {
    static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

    private TextBounds() {}

    static int length(long wanted) {
        if (wanted > MAX_LENGTH) throw new OutOfMemoryError("Required length exceeds implementation limit");
        return (int) wanted;
    }

    static RuntimeException index(int index, int length) {
        return new StringIndexOutOfBoundsException("index " + index + ", length " + length);
    }

    static RuntimeException offset(int offset, int length) {
        return new StringIndexOutOfBoundsException("offset " + offset + ", length " + length);
    }

    static RuntimeException offsetCount(int offset, int count, int length) {
        return new StringIndexOutOfBoundsException("offset " + offset + ", count " + count + ", length " + length);
    }

    static RuntimeException beginEnd(int begin, int end, int length) {
        return new StringIndexOutOfBoundsException("begin " + begin + ", end " + end + ", length " + length);
    }

    static RuntimeException startEnd(int start, int end, int length) {
        return new StringIndexOutOfBoundsException("start " + start + ", end " + end + ", length " + length);
    }
}
