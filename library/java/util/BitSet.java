package java.util;

import java.io.Serializable;
import jfence.internal.Vm;

/** A row of bits that grows. */
public class BitSet implements Cloneable, Serializable {
    private static final int CLEAR = 0, SET = 1, FLIP = 2;
    private long[] words;

    public BitSet() {
        words = new long[1];
    }

    public BitSet(int bits) {
        if (bits < 0) throw new NegativeArraySizeException("nbits < 0: " + bits);
        words = new long[(int) ((bits + 63L) >> 6)];
    }

    public static BitSet valueOf(long[] words) {
        BitSet set = new BitSet();
        set.words = words.clone();
        set.words = set.toLongArray();
        return set;
    }

    public static BitSet valueOf(byte[] bytes) {
        long[] words = new long[(bytes.length + 7) / 8];
        for (int i = 0; i < bytes.length; i++) words[i / 8] |= (bytes[i] & 0xffL) << 8 * i;
        return valueOf(words);
    }

    public long[] toLongArray() {
        return Arrays.copyOf(words, used());
    }

    public byte[] toByteArray() {
        byte[] bytes = new byte[(length() + 7) / 8];
        for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) (words[i / 8] >> 8 * i);
        return bytes;
    }

    private int used() {
        int count = words.length;
        while (count > 0 && words[count - 1] == 0) count--;
        return count;
    }

    private long word(int index) {
        return index < words.length ? words[index] : 0;
    }

    private long[] reaching(int word) {
        if (word >= words.length) words = Arrays.copyOf(words, Math.max(2 * words.length, word + 1));
        return words;
    }

    private static int wordOf(int index, String name) {
        if (index < 0) throw new IndexOutOfBoundsException(name + " < 0: " + index);
        return index >> 6;
    }

    private static void checkRange(int from, int to) {
        wordOf(from, "fromIndex");
        wordOf(to, "toIndex");
        if (from > to) throw new IndexOutOfBoundsException("fromIndex: " + from + " > toIndex: " + to);
    }

    public boolean get(int index) {
        return (word(wordOf(index, "bitIndex")) >> index & 1) != 0;
    }

    public void set(int index) {
        int word = wordOf(index, "bitIndex");
        reaching(word)[word] |= 1L << index;
    }

    public void flip(int index) {
        int word = wordOf(index, "bitIndex");
        reaching(word)[word] ^= 1L << index;
    }

    public void clear(int index) {
        int word = wordOf(index, "bitIndex");
        if (word < words.length) words[word] &= ~(1L << index);
    }

    public void set(int index, boolean value) {
        if (value)
            set(index);
        else
            clear(index);
    }

    public void set(int from, int to) {
        change(from, to, SET);
    }

    public void set(int from, int to, boolean value) {
        change(from, to, value ? SET : CLEAR);
    }

    public void clear(int from, int to) {
        change(from, to, CLEAR);
    }

    public void flip(int from, int to) {
        change(from, to, FLIP);
    }

    public void clear() {
        Arrays.fill(words, 0);
    }

    private void change(int from, int to, int how) {
        checkRange(from, to);
        if (how == CLEAR) to = Math.min(to, length());
        if (from >= to) return;
        int last = (to - 1) >> 6;
        long[] all = reaching(last);
        for (int i = from >> 6; i <= last; i++) {
            long mask = (i == from >> 6 ? -1L << from : -1L) & (i == last ? -1L >>> -to : -1L);
            all[i] = how == SET ? all[i] | mask : how == FLIP ? all[i] ^ mask : all[i] & ~mask;
        }
    }

    public BitSet get(int from, int to) {
        checkRange(from, to);
        BitSet part = new BitSet();
        for (int i = nextSetBit(from); i >= 0 && i < to; i = nextSetBit(i + 1)) part.set(i - from);
        return part;
    }

    public int nextSetBit(int from) {
        return next(from, 0);
    }

    public int nextClearBit(int from) {
        return next(from, -1);
    }

    public int previousSetBit(int from) {
        return previous(from, 0);
    }

    public int previousClearBit(int from) {
        return previous(from, -1);
    }

    private int next(int from, long inverted) {
        long mask = -1L << from;
        for (int i = wordOf(from, "fromIndex"); inverted != 0 || i < words.length; i++, mask = -1) {
            long found = (word(i) ^ inverted) & mask;
            if (found != 0) return 64 * i + Long.numberOfTrailingZeros(found);
        }
        return -1;
    }

    private int previous(int from, long inverted) {
        if (from < -1) throw new IndexOutOfBoundsException("fromIndex < -1: " + from);
        long mask = -1L >>> ~from;
        for (int i = from >> 6; i >= 0; i--, mask = -1) {
            long found = (word(i) ^ inverted) & mask;
            if (found != 0) return 64 * i + 63 - Long.numberOfLeadingZeros(found);
        }
        return -1;
    }

    public int length() {
        return previousSetBit(size() - 1) + 1;
    }

    public int size() {
        return 64 * words.length;
    }

    public boolean isEmpty() {
        return nextSetBit(0) < 0;
    }

    public int cardinality() {
        int count = 0;
        for (long word : words) count += Long.bitCount(word);
        return count;
    }

    public boolean intersects(BitSet other) {
        for (int i = 0; i < words.length; i++) {
            if ((words[i] & other.word(i)) != 0) return true;
        }
        return false;
    }

    public void and(BitSet other) {
        for (int i = 0; i < words.length; i++) words[i] &= other.word(i);
    }

    public void andNot(BitSet other) {
        for (int i = 0; i < words.length; i++) words[i] &= ~other.word(i);
    }

    public void or(BitSet other) {
        for (int i = other.used() - 1; i >= 0; i--) reaching(i)[i] |= other.words[i];
    }

    public void xor(BitSet other) {
        for (int i = other.used() - 1; i >= 0; i--) reaching(i)[i] ^= other.words[i];
    }

    public boolean equals(Object other) {
        return other instanceof BitSet that && Arrays.equals(toLongArray(), that.toLongArray());
    }

    public int hashCode() {
        long hash = 1234;
        for (int i = 0; i < words.length; i++) hash ^= words[i] * (i + 1);
        return Long.hashCode(hash);
    }

    public Object clone() {
        BitSet copy = (BitSet) Vm.copy(this);
        copy.words = words.clone();
        return copy;
    }

    public String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        for (int i = nextSetBit(0); i >= 0; i = nextSetBit(i + 1)) text.add(String.valueOf(i));
        return text.toString();
    }
}
