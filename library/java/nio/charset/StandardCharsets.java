package java.nio.charset;

import jfence.internal.Utf8;

/** The encodings that every Java has, and the only ones here. */
public final class StandardCharsets {
    public static final Charset UTF_8 = new Charset("UTF-8") {
        public byte[] toBytes(String text) {
            return Utf8.encode(text);
        }
        public String toText(byte[] bytes, int start, int end) {
            return Utf8.decode(bytes, start, end);
        }
    };
    public static final Charset US_ASCII = new OneByte("US-ASCII", 0x7f);
    public static final Charset ISO_8859_1 = new OneByte("ISO-8859-1", 0xff);
    public static final Charset UTF_16 = new TwoBytes("UTF-16", 0, true);
    public static final Charset UTF_16BE = new TwoBytes("UTF-16BE", 0, false);
    public static final Charset UTF_16LE = new TwoBytes("UTF-16LE", 1, false);

    private StandardCharsets() {}

    private static final class OneByte extends Charset {
        private final int highest;

        OneByte(String name, int highest) {
            super(name);
            this.highest = highest;
        }

        public byte[] toBytes(String text) {
            byte[] bytes = new byte[text.codePointCount(0, text.length())];
            for (int i = 0, next = 0; i < bytes.length; i++) {
                int c = text.codePointAt(next);
                bytes[i] = (byte) (c <= highest ? c : '?');
                next += Character.charCount(c);
            }
            return bytes;
        }

        public String toText(byte[] bytes, int start, int end) {
            StringBuilder text = new StringBuilder(end - start);
            for (int i = start; i < end; i++)
                text.append((bytes[i] & 0xff) <= highest ? (char) (bytes[i] & 0xff) : Utf8.REPLACEMENT);
            return text.toString();
        }
    }

    private static final class TwoBytes extends Charset {
        private static final char MARK = 0xfeff;
        /** Which byte of each pair is the high one. */
        private final int high;
        private final boolean marked;

        TwoBytes(String name, int high, boolean marked) {
            super(name);
            this.high = high;
            this.marked = marked;
        }

        public byte[] toBytes(String text) {
            if (marked && !text.isEmpty()) text = MARK + text;
            byte[] bytes = new byte[text.length() * 2];
            for (int i = 0; i < text.length(); i++) {
                bytes[2 * i + high] = (byte) (text.charAt(i) >> 8);
                bytes[2 * i + 1 - high] = (byte) text.charAt(i);
            }
            return bytes;
        }

        public String toText(byte[] bytes, int start, int end) {
            if (marked && end - start >= 2) {
                if (unit(bytes, start) == MARK) return UTF_16BE.toText(bytes, start + 2, end);
                if (unit(bytes, start) == Character.reverseBytes(MARK)) return UTF_16LE.toText(bytes, start + 2, end);
            }
            StringBuilder text = new StringBuilder();
            for (int i = start; i < end; i += 2) text.append(i + 1 < end ? unit(bytes, i) : Utf8.REPLACEMENT);
            return text.toString();
        }

        private char unit(byte[] bytes, int at) {
            return (char) (bytes[at + high] << 8 | bytes[at + 1 - high] & 0xff);
        }
    }
}
