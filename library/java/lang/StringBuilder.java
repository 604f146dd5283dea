package java.lang;

import java.io.Serializable;
import jfence.internal.Digits;
import jfence.internal.Vm;

/**
 * Text that can be changed. It is not for sharing, but a race must not corrupt the heap: every
 * unchecked copy is bounded by an array and a count that were read once.
 */
public final class StringBuilder implements Serializable, Comparable<StringBuilder>, CharSequence, Appendable {
    private char[] chars;
    private int count;
    /** Its array is already that of its second capacity, and it has not been shortened since passing its first. */
    private boolean isAhead;

    private static final int FIRST_CAPACITY = 16;

    /** Most texts outgrow the first capacity, so that one is only reported. */
    public StringBuilder() {
        chars = new char[2 * FIRST_CAPACITY + 2];
        isAhead = true;
    }

    public StringBuilder(int capacity) {
        chars = new char[capacity];
    }

    public StringBuilder(String text) {
        this(text.length() + 16);
        append(text);
    }

    public StringBuilder(CharSequence text) {
        this(text.toString());
    }

    /** Replaces the array with one that has room for {@code needed} characters, which may have overflowed. */
    private char[] grow(int needed) {
        if (needed < 0) throw new OutOfMemoryError("Required length exceeds implementation limit");
        char[] old = chars;
        int capacity = capacity();
        isAhead = false;
        int doubled = capacity < TextBounds.MAX_LENGTH / 2 ? capacity * 2 + 2 : TextBounds.MAX_LENGTH;
        char[] larger = new char[doubled > needed ? doubled : needed];
        Vm.copyElements(old, 0, larger, 0, old.length < larger.length ? old.length : larger.length);
        chars = larger;
        return larger;
    }

    public StringBuilder append(String text) {
        char[] added = (text == null ? "null" : text).value;
        char[] to = chars;
        int at = count;
        if (added.length > to.length - at) to = grow(at + added.length);
        Vm.copyElements(added, 0, to, at, added.length);
        count = at + added.length;
        return this;
    }

    public StringBuilder append(char c) {
        char[] to = chars;
        int at = count;
        if (at >= to.length) to = grow(at + 1);
        to[at] = c;
        count = at + 1;
        return this;
    }

    public StringBuilder append(int value) {
        return append((long) value);
    }

    public StringBuilder append(long value) {
        int length = Digits.length(value);
        char[] to = chars;
        int at = count;
        if (length > to.length - at) to = grow(at + length);
        Digits.write(value, to, at + length);
        count = at + length;
        return this;
    }

    public StringBuilder append(Object value) {
        return append(String.valueOf(value));
    }

    public StringBuilder append(CharSequence value) {
        return append(String.valueOf(value));
    }

    public StringBuilder append(StringBuffer value) {
        return append(String.valueOf(value));
    }

    public StringBuilder append(boolean value) {
        return append(String.valueOf(value));
    }

    public StringBuilder append(float value) {
        return append(String.valueOf(value));
    }

    public StringBuilder append(double value) {
        return append(String.valueOf(value));
    }

    public StringBuilder append(char[] value) {
        return append(String.valueOf(value));
    }

    public StringBuilder append(CharSequence text, int start, int end) {
        if (text == null) text = "null";
        checkPart(start, end, text.length());
        char[] to = chars;
        int at = count;
        if (end - start > to.length - at) to = grow(at + end - start);
        if (text instanceof String string) {
            Vm.copyElements(string.value, start, to, at, end - start);
        } else {
            for (int i = start; i < end; i++) to[at + i - start] = text.charAt(i);
        }
        count = at + end - start;
        return this;
    }

    public StringBuilder append(char[] text, int offset, int length) {
        checkPart(offset, offset + length, text.length);
        return append(new String(text, offset, length));
    }

    private static void checkPart(int start, int end, int length) {
        if (start < 0 || start > end || end > length)
            throw new IndexOutOfBoundsException("start " + start + ", end " + end + ", length " + length);
    }

    public StringBuilder appendCodePoint(int codePoint) {
        return codePoint >>> 16 == 0 ? append((char) codePoint) : append(Character.toChars(codePoint));
    }

    public String toString() {
        return new String(chars, 0, count);
    }

    public int length() {
        return count;
    }

    public boolean isEmpty() {
        return count == 0;
    }

    public int capacity() {
        return isAhead && count <= FIRST_CAPACITY ? FIRST_CAPACITY : chars.length;
    }

    public void ensureCapacity(int capacity) {
        if (capacity > capacity()) grow(capacity);
    }

    public void trimToSize() {
        chars = toString().toCharArray();
        isAhead = false;
    }

    public void setLength(int length) {
        if (length < 0) throw new StringIndexOutOfBoundsException(length);
        ensureCapacity(length);
        for (int i = count; i < length; i++) chars[i] = 0;
        resize(length);
    }

    private void resize(int length) {
        isAhead &= count <= FIRST_CAPACITY;
        count = length;
    }

    private void checkIndex(int index) {
        if (index < 0 || index >= count) throw TextBounds.index(index, count);
    }

    public char charAt(int index) {
        checkIndex(index);
        return chars[index];
    }

    public void setCharAt(int index, char c) {
        checkIndex(index);
        chars[index] = c;
    }

    public int codePointAt(int index) {
        return Character.codePointAt(this, index);
    }

    public int codePointBefore(int index) {
        return Character.codePointBefore(this, index);
    }

    public int codePointCount(int begin, int end) {
        return Character.codePointCount(this, begin, end);
    }

    public int offsetByCodePoints(int index, int offset) {
        return Character.offsetByCodePoints(this, index, offset);
    }

    public void getChars(int begin, int end, char[] to, int at) {
        substring(begin, end).getChars(0, end - begin, to, at);
    }

    public String substring(int start) {
        return substring(start, count);
    }

    public String substring(int start, int end) {
        if (start < 0 || start > end || end > count) throw TextBounds.startEnd(start, end, count);
        return new String(chars, start, end - start);
    }

    public CharSequence subSequence(int start, int end) {
        return substring(start, end);
    }

    public StringBuilder replace(int start, int end, String text) {
        int length = count;
        if (end > length) end = length;
        if (start < 0 || start > end) throw TextBounds.startEnd(start, end, length);
        char[] added = text.value;
        char[] to = chars;
        int newLength = length - (end - start) + added.length;
        if (newLength < 0 || newLength > to.length) to = grow(newLength);
        if (length > to.length) throw TextBounds.index(length, to.length);
        Vm.copyElements(to, end, to, start + added.length, length - end);
        Vm.copyElements(added, 0, to, start, added.length);
        resize(newLength);
        return this;
    }

    public StringBuilder delete(int start, int end) {
        return replace(start, end, "");
    }

    public StringBuilder deleteCharAt(int index) {
        checkIndex(index);
        return replace(index, index + 1, "");
    }

    public StringBuilder insert(int offset, String text) {
        if (offset < 0 || offset > count) throw TextBounds.offset(offset, count);
        return replace(offset, offset, text == null ? "null" : text);
    }

    public StringBuilder insert(int offset, Object value) {
        return insert(offset, String.valueOf(value));
    }

    public StringBuilder insert(int offset, CharSequence value) {
        return insert(offset, String.valueOf(value));
    }

    public StringBuilder insert(int offset, boolean value) {
        return insert(offset, String.valueOf(value));
    }

    public StringBuilder insert(int offset, char value) {
        return insert(offset, String.valueOf(value));
    }

    public StringBuilder insert(int offset, int value) {
        return insert(offset, String.valueOf(value));
    }

    public StringBuilder insert(int offset, long value) {
        return insert(offset, String.valueOf(value));
    }

    public StringBuilder insert(int offset, float value) {
        return insert(offset, String.valueOf(value));
    }

    public StringBuilder insert(int offset, double value) {
        return insert(offset, String.valueOf(value));
    }

    public StringBuilder insert(int offset, char[] value) {
        return insert(offset, String.valueOf(value));
    }

    public StringBuilder insert(int offset, char[] text, int start, int length) {
        return insert(offset, new String(text, start, length));
    }

    public StringBuilder insert(int offset, CharSequence text, int start, int end) {
        return insert(offset, new StringBuilder().append(text, start, end));
    }

    public int indexOf(String text) {
        return indexOf(text, 0);
    }

    public int indexOf(String text, int from) {
        return String.search(chars, count, text.value, from);
    }

    public int lastIndexOf(String text) {
        return lastIndexOf(text, count);
    }

    public int lastIndexOf(String text, int from) {
        return toString().lastIndexOf(text, from);
    }

    /** Surrogate pairs keep their order. */
    public StringBuilder reverse() {
        char[] text = chars;
        for (int low = 0, high = count - 1; low < high; low++, high--) {
            char c = text[low];
            text[low] = text[high];
            text[high] = c;
        }
        for (int i = 0; i + 1 < count; i++) {
            char c = text[i];
            if (c >= Character.MIN_LOW_SURROGATE && Character.isSurrogatePair(text[i + 1], c)) {
                text[i] = text[i + 1];
                text[++i] = c;
            }
        }
        return this;
    }

    public int compareTo(StringBuilder other) {
        return toString().compareTo(other.toString());
    }
}
