package jfence.internal;

/** UTF-8, with Java's replacements for what is malformed. */
public final class Utf8 {
    public static final char REPLACEMENT = 0xfffd;

    private Utf8() {}

    public static byte[] encode(String text) {
        char[] chars = text.sharedChars();
        byte[] ascii = new byte[chars.length];
        int bits = 0;
        for (int i = 0; i < ascii.length; i++) {
            ascii[i] = (byte) chars[i];
            bits |= chars[i];
        }
        return bits < 0x80 ? ascii : encodeAny(text);
    }

    private static byte[] encodeAny(String text) {
        byte[] bytes = new byte[text.length() * 3];
        int count = 0;
        for (int i = 0; i < text.length(); i++) {
            int c = text.charAt(i);
            if (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE) {
                c = text.codePointAt(i);
                if (c > Character.MAX_VALUE)
                    i++;
                else
                    c = '?';
            }
            int following = c < 0x80 ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
            bytes[count++] = (byte) (following == 0 ? c : 0xff80 >> following | c >> 6 * following);
            while (following-- > 0) bytes[count++] = (byte) (0x80 | c >> 6 * following & 0x3f);
        }
        byte[] exact = new byte[count];
        Vm.copyElements(bytes, 0, exact, 0, count);
        return exact;
    }

    public static String decode(byte[] bytes, int start, int end) {
        char[] ascii = new char[end - start];
        int bits = 0;
        for (int i = 0; i < ascii.length; i++) {
            byte unit = bytes[start + i];
            ascii[i] = (char) unit;
            bits |= unit;
        }
        return bits >= 0 ? new String(ascii, true) : decodeAny(bytes, start, end);
    }

    private static String decodeAny(byte[] bytes, int start, int end) {
        StringBuilder text = new StringBuilder(end - start);
        while (start < end) {
            int lead = bytes[start++] & 0xff;
            int missing = following(lead);
            if (missing == 0) {
                text.append(lead < 0x80 ? (char) lead : REPLACEMENT);
                continue;
            }
            int c = lead & 0x3f >> missing;
            // The second byte's range rules out overlong forms, and values beyond Unicode.
            int lowest = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
            int highest = lead == 0xf4 ? 0x8f : 0xbf;
            for (; missing > 0 && start < end && (bytes[start] & 0xff) >= lowest && (bytes[start] & 0xff) <= highest;
                    missing--) {
                c = c << 6 | bytes[start++] & 0x3f;
                lowest = 0x80;
                highest = 0xbf;
            }
            text.appendCodePoint(
                    missing > 0 || c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE ? REPLACEMENT : c);
        }
        return text.toString();
    }

    /** How many of the first {@code count} bytes are left once an unfinished character is taken off. */
    public static int wholeLength(byte[] bytes, int count) {
        for (int i = count - 1; i >= 0 && i >= count - 3; i--) {
            if ((bytes[i] & 0xc0) != 0x80) return i + following(bytes[i] & 0xff) < count ? count : i;
        }
        return count;
    }

    private static int following(int lead) {
        return lead < 0xc2 || lead > 0xf4 ? 0 : lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    }
}
