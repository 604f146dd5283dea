package java.lang;

import java.util.Comparator;
import jfence.internal.Pure;

/** Upper and lower case for whole strings, the same in every locale. */
final class CaseMapping {
    static final class Order implements Comparator<String> {
        public int compare(String first, String second) {
            return CaseMapping.compare(first, second);
        }
    }

    private static final int CAPITAL_SIGMA = 0x3a3;
    private static final char FINAL_SIGMA = 0x3c2;

    private CaseMapping() {}

    static String convert(String text, boolean upper) {
        char[] old = text.value;
        char first = upper ? 'a' : 'A';
        int same = 0;
        while (same < old.length && old[same] < 128 && (char) (old[same] - first) >= 26) same++;
        if (same == old.length) return text;
        char[] chars = text.toCharArray();
        for (int i = same; i < chars.length; i++) {
            char c = chars[i];
            if (c >= 128) return convertUnicode(text, upper);
            if ((char) (c - first) < 26) chars[i] = (char) (c ^ ' ');
        }
        return new String(chars, true);
    }

    private static String convertUnicode(String text, boolean upper) {
        StringBuilder result = new StringBuilder(text.length());
        for (int i = 0; i < text.length();) {
            int c = text.codePointAt(i);
            if (!upper && c == CAPITAL_SIGMA && hasCase(text, i - 1) && !hasCase(text, i + 1)) {
                result.append(FINAL_SIGMA);
            } else if (c < 128 || Character.getType(c) == Character.SURROGATE) {
                result.appendCodePoint(upper ? Character.toUpperCase(c) : Character.toLowerCase(c));
            } else {
                for (long mapped = upper ? Pure.upperCase(c) : Pure.lowerCase(c); mapped != 0; mapped >>>= 21)
                    result.appendCodePoint((int) mapped & 0x1fffff);
            }
            i += Character.charCount(c);
        }
        return text.contentEquals(result) ? text : result.toString();
    }

    private static boolean hasCase(String text, int index) {
        return index >= 0 && index < text.length()
                && (Character.isUpperCase(text.charAt(index)) || Character.isLowerCase(text.charAt(index)));
    }

    static int compare(String first, String second) {
        int shorter = Math.min(first.length(), second.length());
        for (int i = 0; i < shorter; i++) {
            if (first.value[i] == second.value[i]) continue;
            int difference = fold(first.value[i]) - fold(second.value[i]);
            if (difference != 0) return difference;
        }
        return first.length() - second.length();
    }

    private static int fold(int c) {
        return Character.toLowerCase(Character.toUpperCase(c));
    }
}
