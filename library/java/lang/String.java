package java.lang;

import java.io.Serializable;
import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import jfence.internal.Charsets;
import jfence.internal.Decimal;
import jfence.internal.Digits;
import jfence.internal.Format;
import jfence.internal.Utf8;
import jfence.internal.Vm;

/** Immutable UTF-16 text. The machine makes literals by setting {@code value} alone. */
public final class String implements Serializable, Comparable<String>, CharSequence {
    public static final Comparator<String> CASE_INSENSITIVE_ORDER = new CaseMapping.Order();

    final char[] value;
    /** Zero until computed. The race on it is benign: each call reads it once, and all write the same value. */
    private int hash;

    private static final int LONG = 48;

    public String() {
        value = new char[0];
    }

    public String(String other) {
        value = other.value;
    }

    public String(char[] chars) {
        value = copyOf(chars, 0, chars.length);
    }

    public String(char[] chars, int offset, int count) {
        if ((offset | count) < 0 || count > chars.length - offset)
            throw TextBounds.offsetCount(offset, count, chars.length);
        value = copyOf(chars, offset, count);
    }

    private static char[] copyOf(char[] chars, int offset, int count) {
        char[] copy = new char[count];
        Vm.copyElements(chars, offset, copy, 0, count);
        return copy;
    }

    public String(int[] codePoints, int offset, int count) {
        if ((offset | count) < 0 || count > codePoints.length - offset)
            throw TextBounds.offsetCount(offset, count, codePoints.length);
        StringBuilder text = new StringBuilder(count);
        for (int i = 0; i < count; i++) text.appendCodePoint(codePoints[offset + i]);
        value = text.toString().value;
    }

    public String(StringBuilder text) {
        this(text.toString());
    }

    public String(StringBuffer text) {
        this(text.toString());
    }

    public String(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    public String(byte[] bytes, int offset, int count) {
        this(bytes, offset, count, StandardCharsets.UTF_8);
    }

    public String(byte[] bytes, Charset charset) {
        this(bytes, 0, bytes.length, charset);
    }

    public String(byte[] bytes, String charset) throws UnsupportedEncodingException {
        this(bytes, Charsets.named(charset));
    }

    public String(byte[] bytes, int offset, int count, String charset) throws UnsupportedEncodingException {
        this(bytes, offset, count, Charsets.named(charset));
    }

    public String(byte[] bytes, int offset, int count, Charset charset) {
        if ((offset | count) < 0 || count > bytes.length - offset)
            throw TextBounds.offsetCount(offset, count, bytes.length);
        value = Charsets.decode(bytes, offset, offset + count, charset).value;
    }

    @Deprecated
    public String(byte[] bytes, int high, int offset, int count) {
        if ((offset | count) < 0 || count > bytes.length - offset)
            throw TextBounds.offsetCount(offset, count, bytes.length);
        char[] chars = new char[count];
        for (int i = 0; i < count; i++) chars[i] = (char) (high << 8 | bytes[offset + i] & 0xFF);
        value = chars;
    }

    /** For the library. Takes the array over: the caller must never write to it again. */
    public String(char[] chars, boolean owned) {
        value = chars;
    }

    /** For the library, which must not write to the array. */
    public char[] sharedChars() {
        return value;
    }

    public int length() {
        return value.length;
    }

    public boolean isEmpty() {
        return value.length == 0;
    }

    public char charAt(int index) {
        char[] chars = value;
        if (index < 0 || index >= chars.length) throw new StringIndexOutOfBoundsException(index);
        return chars[index];
    }

    public int codePointAt(int index) {
        if (index < 0 || index >= value.length) throw TextBounds.index(index, value.length);
        return Character.codePointAt(value, index);
    }

    public int codePointBefore(int index) {
        if (index < 1 || index > value.length) throw new StringIndexOutOfBoundsException(index);
        return Character.codePointBefore(this, index);
    }

    public int codePointCount(int begin, int end) {
        return Character.codePointCount(this, begin, end);
    }

    public int offsetByCodePoints(int index, int offset) {
        return Character.offsetByCodePoints(this, index, offset);
    }

    public char[] toCharArray() {
        return copyOf(value, 0, value.length);
    }

    public void getChars(int begin, int end, char[] to, int at) {
        if (begin < 0 || begin > end || end > value.length) throw TextBounds.beginEnd(begin, end, value.length);
        if (at < 0 || end - begin > to.length - at) throw TextBounds.offsetCount(at, end - begin, to.length);
        Vm.copyElements(value, begin, to, at, end - begin);
    }

    public byte[] getBytes() {
        return Utf8.encode(this);
    }

    public byte[] getBytes(Charset charset) {
        return Charsets.encode(this, charset);
    }

    public byte[] getBytes(String charset) throws UnsupportedEncodingException {
        return getBytes(Charsets.named(charset));
    }

    public boolean equals(Object other) {
        if (this == other) return true;
        if (!(other instanceof String)) return false;
        char[] mine = value;
        char[] theirs = ((String) other).value;
        if (mine.length != theirs.length) return false;
        if (mine.length > LONG) return shared(mine, theirs, mine.length) == mine.length;
        for (int i = 0; i < mine.length; i++) {
            if (mine[i] != theirs[i]) return false;
        }
        return true;
    }

    /** How many characters agree at the start. Only long texts come here, so the optimiser gives it vectors. */
    private static int shared(char[] mine, char[] theirs, int count) {
        int i = 0;
        while (i < count && mine[i] == theirs[i]) i++;
        return i;
    }

    public int hashCode() {
        int result = hash;
        if (result == 0) {
            char[] chars = value;
            int i = 0;
            // Four at a time, so that each multiplication need not wait for the last.
            for (; i < chars.length - 3; i += 4)
                result = 923_521 * result + (29_791 * chars[i] + 961 * chars[i + 1] + 31 * chars[i + 2] + chars[i + 3]);
            for (; i < chars.length; i++) result = 31 * result + chars[i];
            if (!Vm.isExploring()) hash = result;
        }
        return result;
    }

    public int compareTo(String other) {
        char[] mine = value;
        char[] theirs = other.value;
        int shorter = mine.length < theirs.length ? mine.length : theirs.length;
        for (int i = shorter > LONG ? shared(mine, theirs, shorter) : 0; i < shorter; i++) {
            if (mine[i] != theirs[i]) return mine[i] - theirs[i];
        }
        return mine.length - theirs.length;
    }

    public boolean contentEquals(CharSequence text) {
        return equals(text.toString());
    }

    public boolean contentEquals(StringBuffer text) {
        return equals(text.toString());
    }

    public boolean equalsIgnoreCase(String other) {
        return other != null && other.value.length == value.length && compareToIgnoreCase(other) == 0;
    }

    public int compareToIgnoreCase(String other) {
        return CaseMapping.compare(this, other);
    }

    public boolean regionMatches(int start, String other, int otherStart, int count) {
        char[] mine = value;
        char[] theirs = other.value;
        if (start < 0 || otherStart < 0 || start > (long) mine.length - count
                || otherStart > (long) theirs.length - count)
            return false;
        for (int i = 0; i < count; i++) {
            if (mine[start + i] != theirs[otherStart + i]) return false;
        }
        return true;
    }

    public boolean regionMatches(boolean ignoreCase, int start, String other, int otherStart, int count) {
        if (!ignoreCase || count <= 0) return regionMatches(start, other, otherStart, count);
        if (start < 0 || otherStart < 0 || count > length() - start || count > other.length() - otherStart)
            return false;
        return substring(start, start + count).equalsIgnoreCase(other.substring(otherStart, otherStart + count));
    }

    public boolean startsWith(String prefix) {
        return regionMatches(0, prefix, 0, prefix.value.length);
    }

    public boolean startsWith(String prefix, int start) {
        return regionMatches(start, prefix, 0, prefix.value.length);
    }

    public boolean endsWith(String suffix) {
        return startsWith(suffix, value.length - suffix.value.length);
    }

    public boolean contains(CharSequence text) {
        return indexOf(text.toString(), 0) >= 0;
    }

    public int indexOf(int c) {
        return indexOf(c, 0);
    }

    public int indexOf(int c, int from) {
        if (c > Character.MAX_VALUE) return c > Character.MAX_CODE_POINT ? -1 : indexOf(Character.toString(c), from);
        char[] chars = value;
        for (int i = from < 0 ? 0 : from; i < chars.length; i++) {
            if (chars[i] == c) return i;
        }
        return -1;
    }

    public int lastIndexOf(int c) {
        return lastIndexOf(c, value.length);
    }

    public int lastIndexOf(int c, int from) {
        if (c > Character.MAX_VALUE)
            return c > Character.MAX_CODE_POINT ? -1 : lastIndexOf(Character.toString(c), from);
        for (int i = Math.min(from, value.length - 1); i >= 0; i--) {
            if (value[i] == c) return i;
        }
        return -1;
    }

    public int indexOf(String text) {
        return indexOf(text, 0);
    }

    public int indexOf(String text, int from) {
        return search(value, value.length, text.value, from);
    }

    static int search(char[] chars, int count, char[] wanted, int from) {
        int start = from < 0 ? 0 : from > count ? count : from;
        if (wanted.length == 0) return start;
        char first = wanted[0];
        for (int last = count - wanted.length; start <= last; start++) {
            if (chars[start] != first) continue;
            int matched = 1;
            while (matched < wanted.length && chars[start + matched] == wanted[matched]) matched++;
            if (matched == wanted.length) return start;
        }
        return -1;
    }

    public int lastIndexOf(String text) {
        return lastIndexOf(text, value.length);
    }

    public int lastIndexOf(String text, int from) {
        for (int i = Math.min(from, value.length - text.value.length); i >= 0; i--) {
            if (startsWith(text, i)) return i;
        }
        return -1;
    }

    public String substring(int begin) {
        return substring(begin, value.length);
    }

    public String substring(int begin, int end) {
        if (begin < 0 || begin > end || end > value.length) throw TextBounds.beginEnd(begin, end, value.length);
        return end - begin == value.length ? this : begin == end ? "" : new String(value, begin, end - begin);
    }

    public CharSequence subSequence(int begin, int end) {
        return substring(begin, end);
    }

    public String concat(String other) {
        if (other.value.length == 0) return this;
        char[] both = new char[TextBounds.length((long) value.length + other.value.length)];
        Vm.copyElements(value, 0, both, 0, value.length);
        Vm.copyElements(other.value, 0, both, value.length, other.value.length);
        return new String(both, true);
    }

    public String repeat(int count) {
        if (count < 0) throw new IllegalArgumentException("count is negative: " + count);
        if (count == 1) return this;
        if (count == 0 || value.length == 0) return "";
        char[] all = new char[TextBounds.length((long) value.length * count)];
        Vm.copyElements(value, 0, all, 0, value.length);
        for (int done = value.length, more; done < all.length; done += more)
            Vm.copyElements(all, 0, all, done, more = Math.min(done, all.length - done));
        return new String(all, true);
    }

    public String replace(char old, char replacement) {
        int first = old == replacement ? -1 : indexOf(old, 0);
        if (first < 0) return this;
        char[] chars = toCharArray();
        for (int i = first; i < chars.length; i++) {
            if (chars[i] == old) chars[i] = replacement;
        }
        return new String(chars, true);
    }

    public String replace(CharSequence target, CharSequence replacement) {
        return TextEditing.replace(this, target.toString(), replacement.toString());
    }

    public boolean matches(String regex) {
        return new SimplePattern(regex, this).matches();
    }

    public String replaceAll(String regex, String replacement) {
        return new SimplePattern(regex, this).replace(replacement, Integer.MAX_VALUE);
    }

    public String replaceFirst(String regex, String replacement) {
        return new SimplePattern(regex, this).replace(replacement, 1);
    }

    public String[] split(String regex) {
        return split(regex, 0);
    }

    public String[] split(String regex, int limit) {
        return TextEditing.split(this, regex, limit);
    }

    public static String join(CharSequence separator, CharSequence... parts) {
        String between = separator.toString();
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < parts.length; i++) text.append(i == 0 ? "" : between).append(parts[i]);
        return text.toString();
    }

    public static String join(CharSequence separator, Iterable<? extends CharSequence> parts) {
        String between = separator.toString();
        String next = "";
        StringBuilder text = new StringBuilder();
        for (CharSequence part : parts) {
            text.append(next).append(part);
            next = between;
        }
        return text.toString();
    }

    public String toLowerCase() {
        return CaseMapping.convert(this, false);
    }

    public String toUpperCase() {
        return CaseMapping.convert(this, true);
    }

    public String toLowerCase(Locale locale) {
        Objects.requireNonNull(locale);
        return toLowerCase();
    }

    public String toUpperCase(Locale locale) {
        Objects.requireNonNull(locale);
        return toUpperCase();
    }

    public String trim() {
        int begin = 0;
        int end = value.length;
        while (begin < end && value[begin] <= ' ') begin++;
        while (begin < end && value[end - 1] <= ' ') end--;
        return substring(begin, end);
    }

    public String strip() {
        return stripLeading().stripTrailing();
    }

    public String stripLeading() {
        return substring(leadingWhitespace());
    }

    public String stripTrailing() {
        int end = value.length;
        while (end > 0 && Character.isWhitespace(value[end - 1])) end--;
        return substring(0, end);
    }

    public boolean isBlank() {
        return leadingWhitespace() == value.length;
    }

    int leadingWhitespace() {
        int count = 0;
        while (count < value.length && Character.isWhitespace(value[count])) count++;
        return count;
    }

    public String indent(int count) {
        return TextEditing.indent(this, count);
    }

    public String stripIndent() {
        return TextEditing.stripIndent(this);
    }

    public String translateEscapes() {
        return TextEditing.translateEscapes(this);
    }

    public <R> R transform(Function<? super String, ? extends R> function) {
        return function.apply(this);
    }

    public String intern() {
        return Vm.intern(this);
    }

    public String toString() {
        return this;
    }

    public String formatted(Object... arguments) {
        return format(this, arguments);
    }

    public static String format(String format, Object... arguments) {
        return format((Locale) null, format, arguments);
    }

    public static String format(Locale locale, String format, Object... arguments) {
        StringBuilder text = new StringBuilder(format.length() + 24);
        Format.append(text, locale, format, arguments);
        return text.toString();
    }

    public static String valueOf(Object value) {
        return value == null ? "null" : value.toString();
    }

    public static String valueOf(boolean value) {
        return value ? "true" : "false";
    }

    public static String valueOf(char value) {
        return new String(new char[] {value}, true);
    }

    public static String valueOf(int value) {
        return Digits.toString(value);
    }

    public static String valueOf(long value) {
        return Digits.toString(value);
    }

    public static String valueOf(float value) {
        return Decimal.toString(value, true);
    }

    public static String valueOf(double value) {
        return Decimal.toString(value, false);
    }

    public static String valueOf(char[] chars) {
        return new String(chars);
    }

    public static String valueOf(char[] chars, int offset, int count) {
        return new String(chars, offset, count);
    }

    public static String copyValueOf(char[] chars) {
        return new String(chars);
    }

    public static String copyValueOf(char[] chars, int offset, int count) {
        return new String(chars, offset, count);
    }
}
