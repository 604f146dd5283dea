package java.lang;

import java.io.Serializable;
import jfence.internal.Digits;
import jfence.internal.Pure;
import jfence.internal.Vm;

/** A boxed {@code char}, and facts about Unicode. ASCII is answered without a call to the machine. */
public final class Character implements Serializable, Comparable<Character> {
    public static final int MIN_RADIX = 2, MAX_RADIX = 36;
    public static final char MIN_VALUE = 0, MAX_VALUE = 0xffff;
    public static final int SIZE = 16, BYTES = 2;
    public static final char MIN_HIGH_SURROGATE = 0xd800, MAX_HIGH_SURROGATE = 0xdbff, MIN_LOW_SURROGATE = 0xdc00,
                             MAX_LOW_SURROGATE = 0xdfff, MIN_SURROGATE = 0xd800, MAX_SURROGATE = 0xdfff;
    public static final int MIN_CODE_POINT = 0, MIN_SUPPLEMENTARY_CODE_POINT = 0x10000, MAX_CODE_POINT = 0x10ffff;
    public static final byte UNASSIGNED = 0, UPPERCASE_LETTER = 1, LOWERCASE_LETTER = 2, TITLECASE_LETTER = 3,
                             MODIFIER_LETTER = 4, OTHER_LETTER = 5, NON_SPACING_MARK = 6, ENCLOSING_MARK = 7,
                             COMBINING_SPACING_MARK = 8, DECIMAL_DIGIT_NUMBER = 9, LETTER_NUMBER = 10,
                             OTHER_NUMBER = 11, SPACE_SEPARATOR = 12, LINE_SEPARATOR = 13, PARAGRAPH_SEPARATOR = 14,
                             CONTROL = 15, FORMAT = 16, PRIVATE_USE = 18, SURROGATE = 19, DASH_PUNCTUATION = 20,
                             START_PUNCTUATION = 21, END_PUNCTUATION = 22, CONNECTOR_PUNCTUATION = 23,
                             OTHER_PUNCTUATION = 24, MATH_SYMBOL = 25, CURRENCY_SYMBOL = 26, MODIFIER_SYMBOL = 27,
                             OTHER_SYMBOL = 28, INITIAL_QUOTE_PUNCTUATION = 29, FINAL_QUOTE_PUNCTUATION = 30;
    public static final Class<Character> TYPE = (Class<Character>) Vm.primitiveClass('C');

    private static final class Small {
        static final Character[] BOXES = new Character[128];
        static {
            for (char c = 0; c < 128; c++) BOXES[c] = new Character(c);
        }
    }

    private final char value;

    public Character(char value) {
        this.value = value;
    }

    public static Character valueOf(char value) {
        return value < 128 ? Small.BOXES[value] : new Character(value);
    }

    public char charValue() {
        return value;
    }

    public static String toString(char value) {
        return String.valueOf(value);
    }

    public static String toString(int codePoint) {
        return new String(toChars(codePoint), true);
    }

    public String toString() {
        return String.valueOf(value);
    }

    public static int hashCode(char value) {
        return value;
    }

    public int hashCode() {
        return value;
    }

    public boolean equals(Object other) {
        return other instanceof Character that && that.value == value;
    }

    public static int compare(char x, char y) {
        return x - y;
    }

    public int compareTo(Character other) {
        return value - other.value;
    }

    public static char reverseBytes(char c) {
        return (char) (c << 8 | c >> 8);
    }

    public static int getType(int c) {
        return isValidCodePoint(c) ? Pure.characterType(c) : UNASSIGNED;
    }

    private static boolean typeBetween(int c, int first, int last) {
        int type = getType(c);
        return type >= first && type <= last;
    }

    public static boolean isDefined(int c) {
        return getType(c) != UNASSIGNED;
    }

    public static boolean isDigit(int c) {
        return c < 128 ? c >= '0' && c <= '9' : getType(c) == DECIMAL_DIGIT_NUMBER;
    }

    public static boolean isLetter(int c) {
        return c < 128 ? (c | ' ') >= 'a' && (c | ' ') <= 'z' : typeBetween(c, UPPERCASE_LETTER, OTHER_LETTER);
    }

    public static boolean isLetterOrDigit(int c) {
        return isLetter(c) || isDigit(c);
    }

    public static boolean isAlphabetic(int c) {
        return isLetter(c) || c >= 128 && getType(c) == LETTER_NUMBER;
    }

    public static boolean isIdeographic(int c) {
        return c >= 0x3400 && c <= 0x9fff && isLetter(c) || c >= 0xf900 && c <= 0xfaff && isLetter(c)
                || c >= 0x20000 && c <= 0x3ffff && isLetter(c) || c == 0x3006 || c == 0x3007;
    }

    public static boolean isUpperCase(int c) {
        return c < 128 ? c >= 'A' && c <= 'Z'
                       : getType(c) == UPPERCASE_LETTER || !isTitleCase(c) && toLowerCase(c) != c;
    }

    public static boolean isLowerCase(int c) {
        return c < 128
                ? c >= 'a' && c <= 'z'
                : getType(c) == LOWERCASE_LETTER || c == 0xaa || c == 0xba || !isTitleCase(c) && toUpperCase(c) != c;
    }

    public static boolean isTitleCase(int c) {
        return getType(c) == TITLECASE_LETTER;
    }

    public static boolean isSpaceChar(int c) {
        return typeBetween(c, SPACE_SEPARATOR, PARAGRAPH_SEPARATOR);
    }

    /** The three no-break spaces do not count. */
    public static boolean isWhitespace(int c) {
        return c < 128 ? c >= '\t' && c <= '\r' || c >= 0x1c && c <= ' '
                       : c != 0xa0 && c != 0x2007 && c != 0x202f && isSpaceChar(c);
    }

    public static boolean isISOControl(int c) {
        return c >= 0 && c < ' ' || c >= 0x7f && c <= 0x9f;
    }

    public static boolean isIdentifierIgnorable(int c) {
        return isISOControl(c) && !isWhitespace(c) || getType(c) == FORMAT;
    }

    public static boolean isJavaIdentifierStart(int c) {
        return isAlphabetic(c) || getType(c) == CURRENCY_SYMBOL || getType(c) == CONNECTOR_PUNCTUATION;
    }

    public static boolean isJavaIdentifierPart(int c) {
        return isJavaIdentifierStart(c) || isDigit(c) || getType(c) == NON_SPACING_MARK
                || getType(c) == COMBINING_SPACING_MARK || isIdentifierIgnorable(c);
    }

    public static int toUpperCase(int c) {
        if (c < 128) return c >= 'a' && c <= 'z' ? c - ' ' : c;
        long mapped = isCased(c) ? Pure.upperCase(c) : c;
        return mapped >>> 21 == 0 ? (int) mapped : c;
    }

    public static int toLowerCase(int c) {
        if (c < 128) return c >= 'A' && c <= 'Z' ? c + ' ' : c;
        return isCased(c) ? (int) Pure.lowerCase(c) & 0x1fffff : c;
    }

    private static boolean isCased(int c) {
        return c <= MAX_CODE_POINT && (c < MIN_SURROGATE || c > MAX_SURROGATE);
    }

    public static int digit(int c, int radix) {
        int value = digitValue(c);
        return value < radix && radix >= MIN_RADIX && radix <= MAX_RADIX ? value : -1;
    }

    /** Knows digits and Latin letters only, not fractions or Roman numerals. */
    public static int getNumericValue(int c) {
        return digitValue(c);
    }

    private static int digitValue(int c) {
        // Full-width forms mirror ASCII.
        if (c >= 0xff01 && c <= 0xff5e) c -= 0xff01 - '!';
        if (c < 128) return isDigit(c) ? c - '0' : isLetter(c) ? (c | ' ') - 'a' + 10 : -1;
        if (!isDigit(c)) return -1;
        // Unicode lays each script's digits out in a run from zero to nine.
        int zero = c;
        while (isDigit(zero - 1)) zero--;
        return (c - zero) % 10;
    }

    public static char forDigit(int digit, int radix) {
        return digit >= 0 && digit < radix && radix >= MIN_RADIX && radix <= MAX_RADIX ? Digits.digit(digit) : 0;
    }

    public static boolean isDefined(char c) {
        return isDefined((int) c);
    }

    public static boolean isDigit(char c) {
        return isDigit((int) c);
    }

    public static boolean isLetter(char c) {
        return isLetter((int) c);
    }

    public static boolean isLetterOrDigit(char c) {
        return isLetterOrDigit((int) c);
    }

    public static boolean isUpperCase(char c) {
        return isUpperCase((int) c);
    }

    public static boolean isLowerCase(char c) {
        return isLowerCase((int) c);
    }

    public static boolean isTitleCase(char c) {
        return isTitleCase((int) c);
    }

    public static boolean isSpaceChar(char c) {
        return isSpaceChar((int) c);
    }

    public static boolean isWhitespace(char c) {
        return isWhitespace((int) c);
    }

    public static boolean isISOControl(char c) {
        return isISOControl((int) c);
    }

    public static boolean isIdentifierIgnorable(char c) {
        return isIdentifierIgnorable((int) c);
    }

    public static boolean isJavaIdentifierStart(char c) {
        return isJavaIdentifierStart((int) c);
    }

    public static boolean isJavaIdentifierPart(char c) {
        return isJavaIdentifierPart((int) c);
    }

    public static int getType(char c) {
        return getType((int) c);
    }

    public static int getNumericValue(char c) {
        return digitValue(c);
    }

    public static int digit(char c, int radix) {
        return digit((int) c, radix);
    }

    public static char toUpperCase(char c) {
        return (char) toUpperCase((int) c);
    }

    public static char toLowerCase(char c) {
        return (char) toLowerCase((int) c);
    }

    public static boolean isValidCodePoint(int c) {
        return c >= 0 && c <= MAX_CODE_POINT;
    }

    public static boolean isBmpCodePoint(int c) {
        return c >= 0 && c <= MAX_VALUE;
    }

    public static boolean isSupplementaryCodePoint(int c) {
        return c > MAX_VALUE && c <= MAX_CODE_POINT;
    }

    public static boolean isSurrogate(char c) {
        return c >= MIN_SURROGATE && c <= MAX_SURROGATE;
    }

    public static boolean isHighSurrogate(char c) {
        return c >= MIN_HIGH_SURROGATE && c <= MAX_HIGH_SURROGATE;
    }

    public static boolean isLowSurrogate(char c) {
        return c >= MIN_LOW_SURROGATE && c <= MAX_LOW_SURROGATE;
    }

    public static boolean isSurrogatePair(char high, char low) {
        return isHighSurrogate(high) && isLowSurrogate(low);
    }

    public static int charCount(int c) {
        return c > MAX_VALUE ? 2 : 1;
    }

    public static int toCodePoint(char high, char low) {
        return MIN_SUPPLEMENTARY_CODE_POINT + (high - MIN_HIGH_SURROGATE) * 1024 + (low - MIN_LOW_SURROGATE);
    }

    public static char highSurrogate(int c) {
        return (char) (MIN_HIGH_SURROGATE + (c - MIN_SUPPLEMENTARY_CODE_POINT >> 10));
    }

    public static char lowSurrogate(int c) {
        return (char) (MIN_LOW_SURROGATE + (c & 1023));
    }

    public static char[] toChars(int c) {
        if (!isValidCodePoint(c))
            throw new IllegalArgumentException(String.format("Not a valid Unicode code point: 0x%X", c));
        return c <= MAX_VALUE ? new char[] {(char) c} : new char[] {highSurrogate(c), lowSurrogate(c)};
    }

    public static int codePointAt(char[] text, int index) {
        char c = text[index];
        return index + 1 < text.length && isSurrogatePair(c, text[index + 1]) ? toCodePoint(c, text[index + 1]) : c;
    }

    public static int codePointAt(CharSequence text, int index) {
        char c = text.charAt(index);
        return index + 1 < text.length() && isSurrogatePair(c, text.charAt(index + 1))
                ? toCodePoint(c, text.charAt(index + 1))
                : c;
    }

    public static int codePointBefore(CharSequence text, int index) {
        char c = text.charAt(index - 1);
        return index > 1 && isSurrogatePair(text.charAt(index - 2), c) ? toCodePoint(text.charAt(index - 2), c) : c;
    }

    public static int codePointCount(CharSequence text, int begin, int end) {
        if (begin < 0 || begin > end || end > text.length()) throw new IndexOutOfBoundsException();
        int count = end - begin;
        for (int i = begin + 1; i < end; i++) {
            if (isSurrogatePair(text.charAt(i - 1), text.charAt(i))) count--;
        }
        return count;
    }

    public static int offsetByCodePoints(CharSequence text, int index, int offset) {
        if (index < 0 || index > text.length()) throw new IndexOutOfBoundsException();
        for (; offset > 0 && index < text.length(); offset--) index += charCount(codePointAt(text, index));
        for (; offset < 0 && index > 0; offset++) index -= charCount(codePointBefore(text, index));
        if (offset != 0) throw new IndexOutOfBoundsException();
        return index;
    }
}
