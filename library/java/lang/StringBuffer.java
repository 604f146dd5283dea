package java.lang;

import java.io.Serializable;

/** A {@link StringBuilder} behind a monitor. */
public final class StringBuffer implements Serializable, Comparable<StringBuffer>, CharSequence, Appendable {
    private final StringBuilder text;

    public StringBuffer() {
        text = new StringBuilder();
    }

    public StringBuffer(int capacity) {
        text = new StringBuilder(capacity);
    }

    public StringBuffer(String start) {
        text = new StringBuilder(start);
    }

    public StringBuffer(CharSequence start) {
        text = new StringBuilder(start);
    }

    public synchronized StringBuffer append(String value) {
        text.append(value);
        return this;
    }

    public synchronized StringBuffer insert(int offset, String value) {
        text.insert(offset, value);
        return this;
    }

    public synchronized StringBuffer append(Object value) {
        text.append(value);
        return this;
    }

    public synchronized StringBuffer insert(int offset, Object value) {
        text.insert(offset, value);
        return this;
    }

    public synchronized StringBuffer append(CharSequence value) {
        text.append(value);
        return this;
    }

    public synchronized StringBuffer insert(int offset, CharSequence value) {
        text.insert(offset, value);
        return this;
    }

    public synchronized StringBuffer append(boolean value) {
        text.append(value);
        return this;
    }

    public synchronized StringBuffer insert(int offset, boolean value) {
        text.insert(offset, value);
        return this;
    }

    public synchronized StringBuffer append(char value) {
        text.append(value);
        return this;
    }

    public synchronized StringBuffer insert(int offset, char value) {
        text.insert(offset, value);
        return this;
    }

    public synchronized StringBuffer append(int value) {
        text.append(value);
        return this;
    }

    public synchronized StringBuffer insert(int offset, int value) {
        text.insert(offset, value);
        return this;
    }

    public synchronized StringBuffer append(long value) {
        text.append(value);
        return this;
    }

    public synchronized StringBuffer insert(int offset, long value) {
        text.insert(offset, value);
        return this;
    }

    public synchronized StringBuffer append(float value) {
        text.append(value);
        return this;
    }

    public synchronized StringBuffer insert(int offset, float value) {
        text.insert(offset, value);
        return this;
    }

    public synchronized StringBuffer append(double value) {
        text.append(value);
        return this;
    }

    public synchronized StringBuffer insert(int offset, double value) {
        text.insert(offset, value);
        return this;
    }

    public synchronized StringBuffer append(char[] value) {
        text.append(value);
        return this;
    }

    public synchronized StringBuffer insert(int offset, char[] value) {
        text.insert(offset, value);
        return this;
    }

    public synchronized StringBuffer append(StringBuffer value) {
        text.append(value);
        return this;
    }

    public synchronized StringBuffer append(CharSequence value, int start, int end) {
        text.append(value, start, end);
        return this;
    }

    public synchronized StringBuffer append(char[] value, int offset, int length) {
        text.append(value, offset, length);
        return this;
    }

    public synchronized StringBuffer appendCodePoint(int codePoint) {
        text.appendCodePoint(codePoint);
        return this;
    }

    public synchronized StringBuffer replace(int start, int end, String value) {
        text.replace(start, end, value);
        return this;
    }

    public synchronized StringBuffer delete(int start, int end) {
        text.delete(start, end);
        return this;
    }

    public synchronized StringBuffer deleteCharAt(int index) {
        text.deleteCharAt(index);
        return this;
    }

    public synchronized StringBuffer reverse() {
        text.reverse();
        return this;
    }

    public synchronized String toString() {
        return text.toString();
    }

    public synchronized int length() {
        return text.length();
    }

    public synchronized int capacity() {
        return text.capacity();
    }

    public synchronized void ensureCapacity(int capacity) {
        text.ensureCapacity(capacity);
    }

    public synchronized void trimToSize() {
        text.trimToSize();
    }

    public synchronized void setLength(int length) {
        text.setLength(length);
    }

    public synchronized char charAt(int index) {
        return text.charAt(index);
    }

    public synchronized int codePointAt(int index) {
        return text.codePointAt(index);
    }

    public synchronized void setCharAt(int index, char c) {
        text.setCharAt(index, c);
    }

    public synchronized void getChars(int begin, int end, char[] to, int at) {
        text.getChars(begin, end, to, at);
    }

    public synchronized String substring(int start) {
        return text.substring(start);
    }

    public synchronized String substring(int start, int end) {
        return text.substring(start, end);
    }

    public CharSequence subSequence(int start, int end) {
        return substring(start, end);
    }

    public synchronized int indexOf(String wanted) {
        return text.indexOf(wanted);
    }

    public synchronized int indexOf(String wanted, int from) {
        return text.indexOf(wanted, from);
    }

    public synchronized int lastIndexOf(String wanted) {
        return text.lastIndexOf(wanted);
    }

    public synchronized int lastIndexOf(String wanted, int from) {
        return text.lastIndexOf(wanted, from);
    }

    public int compareTo(StringBuffer other) {
        return toString().compareTo(other.toString());
    }
}
