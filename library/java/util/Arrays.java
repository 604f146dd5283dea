package java.util;

import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongBinaryOperator;
import jfence.internal.ArrayCopy;
import jfence.internal.Support;
import jfence.internal.Vm;

/** Sorts, searches, copies, compares and prints arrays. */
public class Arrays {
    private Arrays() {}

    @SafeVarargs
    public static <T> List<T> asList(T... elements) {
        return new FixedList<T>(elements);
    }

    private static void checkRange(int length, int from, int to) {
        if (from > to) throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
        if (from < 0 || to > length) throw new ArrayIndexOutOfBoundsException(from < 0 ? from : to);
    }

    private static int span(int from, int to) {
        if (from > to) throw new IllegalArgumentException(from + " > " + to);
        return to - from;
    }

    /** Copies as much as both arrays have room for. */
    private static Object copyInto(Object copy, int room, Object array, int length, int from) {
        ArrayCopy.copy(array, from, copy, 0, Math.min(length - from, room));
        return copy;
    }

    public static <T> T[] copyOf(T[] array, int length) {
        return (T[]) copyOf(array, length, (Class<Object[]>) (Object) array.getClass());
    }

    public static <T, U> T[] copyOf(U[] array, int length, Class<? extends T[]> type) {
        if (length < 0) throw (RuntimeException) Support.negativeArraySize(length);
        return (T[]) copyInto(Vm.newArray(Objects.requireNonNull(type), length), length, array, array.length, 0);
    }

    public static <T> T[] copyOfRange(T[] array, int from, int to) {
        return (T[]) copyInto(
                Vm.newArray(array.getClass(), Math.max(span(from, to), 0)), to - from, array, array.length, from);
    }

    public static void sort(Object[] array) {
        MergeSort.sort(array, 0, array.length, null);
    }

    public static void sort(Object[] array, int from, int to) {
        sort(array, from, to, null);
    }

    public static <T> void sort(T[] array, Comparator<? super T> order) {
        MergeSort.sort(array, 0, array.length, order);
    }

    public static <T> void sort(T[] array, int from, int to, Comparator<? super T> order) {
        checkRange(array.length, from, to);
        MergeSort.sort(array, from, to, order);
    }

    public static <T extends Comparable<? super T>> void parallelSort(T[] array) {
        sort(array);
    }

    public static <T> void parallelSort(T[] array, Comparator<? super T> order) {
        sort(array, order);
    }

    public static int binarySearch(Object[] array, Object key) {
        return binarySearch(array, 0, array.length, key, null);
    }

    public static int binarySearch(Object[] array, int from, int to, Object key) {
        return binarySearch(array, from, to, key, null);
    }

    public static <T> int binarySearch(T[] array, T key, Comparator<? super T> order) {
        return binarySearch(array, 0, array.length, key, order);
    }

    public static <T> int binarySearch(T[] array, int from, int to, T key, Comparator<? super T> order) {
        checkRange(array.length, from, to);
        return Collections.search(asList(array), from, to, key, order);
    }

    public static <T> void setAll(T[] array, IntFunction<? extends T> function) {
        for (int i = 0; i < array.length; i++) array[i] = function.apply(i);
    }

    public static <T extends Comparable<? super T>> int compare(T[] a, T[] b) {
        return compare(a, b, Comparator.<T>nullsFirst(Comparator.<T>naturalOrder()));
    }

    public static <T> int compare(T[] a, T[] b, Comparator<? super T> order) {
        if (a == null || b == null) return Boolean.compare(a != null, b != null);
        for (int i = 0; i < a.length && i < b.length; i++) {
            int side = Objects.compare(a[i], b[i], order);
            if (side != 0) return side;
        }
        return a.length - b.length;
    }

    public static boolean deepEquals(Object[] a, Object[] b) {
        return NestedArrays.equal(a, b);
    }

    public static int deepHashCode(Object[] array) {
        return NestedArrays.hash(array);
    }

    public static String deepToString(Object[] array) {
        return NestedArrays.text(array, new ArrayList<Object>());
    }

    // Object[]

    public static void fill(Object[] array, Object value) {
        for (int i = 0; i < array.length; i++) array[i] = value;
    }

    public static void fill(Object[] array, int from, int to, Object value) {
        checkRange(array.length, from, to);
        for (int i = from; i < to; i++) array[i] = value;
    }

    public static boolean equals(Object[] a, Object[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static boolean equals(Object[] a, int aFrom, int aTo, Object[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        return equals(copyOfRange(a, aFrom, aTo), copyOfRange(b, bFrom, bTo));
    }

    public static int mismatch(Object[] a, Object[] b) {
        int shorter = Math.min(a.length, b.length);
        for (int i = 0; i < shorter; i++) {
            if (!Objects.equals(a[i], b[i])) return i;
        }
        return a.length == b.length ? -1 : shorter;
    }

    public static int hashCode(Object[] array) {
        return Objects.hash(array);
    }

    public static String toString(Object[] array) {
        if (array == null) return "null";
        StringBuilder text = new StringBuilder().append('[');
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(array[i]);
        return text.append(']').toString();
    }

    // int[]

    public static int[] copyOf(int[] array, int length) {
        return (int[]) copyInto(new int[length], length, array, array.length, 0);
    }

    public static int[] copyOfRange(int[] array, int from, int to) {
        return (int[]) copyInto(new int[span(from, to)], to - from, array, array.length, from);
    }

    public static void fill(int[] array, int value) {
        for (int i = 0; i < array.length; i++) array[i] = value;
    }

    public static void fill(int[] array, int from, int to, int value) {
        checkRange(array.length, from, to);
        for (int i = from; i < to; i++) array[i] = value;
    }

    public static boolean equals(int[] a, int[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static boolean equals(int[] a, int aFrom, int aTo, int[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        return equals(copyOfRange(a, aFrom, aTo), copyOfRange(b, bFrom, bTo));
    }

    public static int mismatch(int[] a, int[] b) {
        int shorter = Math.min(a.length, b.length);
        for (int i = 0; i < shorter; i++) {
            if (a[i] != b[i]) return i;
        }
        return a.length == b.length ? -1 : shorter;
    }

    public static int compare(int[] a, int[] b) {
        if (a == null || b == null) return Boolean.compare(a != null, b != null);
        int at = mismatch(a, b);
        return at >= 0 && at < a.length && at < b.length ? Integer.compare(a[at], b[at]) : a.length - b.length;
    }

    public static int hashCode(int[] array) {
        if (array == null) return 0;
        int hash = 1;
        for (int each : array) hash = 31 * hash + Integer.hashCode(each);
        return hash;
    }

    public static String toString(int[] array) {
        if (array == null) return "null";
        StringBuilder text = new StringBuilder().append('[');
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(array[i]);
        return text.append(']').toString();
    }

    public static void sort(int[] array) {
        NumberSort.sort(array, 0, array.length);
    }

    public static void sort(int[] array, int from, int to) {
        checkRange(array.length, from, to);
        NumberSort.sort(array, from, to);
    }

    public static void parallelSort(int[] array) {
        sort(array);
    }

    public static int binarySearch(int[] array, int key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(int[] array, int from, int to, int key) {
        checkRange(array.length, from, to);
        while (from < to) {
            int middle = (from + to - 1) >>> 1;
            int side = Integer.compare(array[middle], key);
            if (side == 0) return middle;
            if (side < 0)
                from = middle + 1;
            else
                to = middle;
        }
        return ~from;
    }

    public static void setAll(int[] array, IntUnaryOperator function) {
        for (int i = 0; i < array.length; i++) array[i] = function.applyAsInt(i);
    }

    public static void parallelPrefix(int[] array, IntBinaryOperator function) {
        for (int i = 1; i < array.length; i++) array[i] = function.applyAsInt(array[i - 1], array[i]);
    }

    // long[]

    public static long[] copyOf(long[] array, int length) {
        return (long[]) copyInto(new long[length], length, array, array.length, 0);
    }

    public static long[] copyOfRange(long[] array, int from, int to) {
        return (long[]) copyInto(new long[span(from, to)], to - from, array, array.length, from);
    }

    public static void fill(long[] array, long value) {
        for (int i = 0; i < array.length; i++) array[i] = value;
    }

    public static void fill(long[] array, int from, int to, long value) {
        checkRange(array.length, from, to);
        for (int i = from; i < to; i++) array[i] = value;
    }

    public static boolean equals(long[] a, long[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static boolean equals(long[] a, int aFrom, int aTo, long[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        return equals(copyOfRange(a, aFrom, aTo), copyOfRange(b, bFrom, bTo));
    }

    public static int mismatch(long[] a, long[] b) {
        int shorter = Math.min(a.length, b.length);
        for (int i = 0; i < shorter; i++) {
            if (a[i] != b[i]) return i;
        }
        return a.length == b.length ? -1 : shorter;
    }

    public static int compare(long[] a, long[] b) {
        if (a == null || b == null) return Boolean.compare(a != null, b != null);
        int at = mismatch(a, b);
        return at >= 0 && at < a.length && at < b.length ? Long.compare(a[at], b[at]) : a.length - b.length;
    }

    public static int hashCode(long[] array) {
        if (array == null) return 0;
        int hash = 1;
        for (long each : array) hash = 31 * hash + Long.hashCode(each);
        return hash;
    }

    public static String toString(long[] array) {
        if (array == null) return "null";
        StringBuilder text = new StringBuilder().append('[');
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(array[i]);
        return text.append(']').toString();
    }

    public static void sort(long[] array) {
        NumberSort.sort(array, 0, array.length);
    }

    public static void sort(long[] array, int from, int to) {
        checkRange(array.length, from, to);
        NumberSort.sort(array, from, to);
    }

    public static void parallelSort(long[] array) {
        sort(array);
    }

    public static int binarySearch(long[] array, long key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(long[] array, int from, int to, long key) {
        checkRange(array.length, from, to);
        while (from < to) {
            int middle = (from + to - 1) >>> 1;
            int side = Long.compare(array[middle], key);
            if (side == 0) return middle;
            if (side < 0)
                from = middle + 1;
            else
                to = middle;
        }
        return ~from;
    }

    public static void setAll(long[] array, IntToLongFunction function) {
        for (int i = 0; i < array.length; i++) array[i] = function.applyAsLong(i);
    }

    public static void parallelPrefix(long[] array, LongBinaryOperator function) {
        for (int i = 1; i < array.length; i++) array[i] = function.applyAsLong(array[i - 1], array[i]);
    }

    // short[]

    public static short[] copyOf(short[] array, int length) {
        return (short[]) copyInto(new short[length], length, array, array.length, 0);
    }

    public static short[] copyOfRange(short[] array, int from, int to) {
        return (short[]) copyInto(new short[span(from, to)], to - from, array, array.length, from);
    }

    public static void fill(short[] array, short value) {
        for (int i = 0; i < array.length; i++) array[i] = value;
    }

    public static void fill(short[] array, int from, int to, short value) {
        checkRange(array.length, from, to);
        for (int i = from; i < to; i++) array[i] = value;
    }

    public static boolean equals(short[] a, short[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static boolean equals(short[] a, int aFrom, int aTo, short[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        return equals(copyOfRange(a, aFrom, aTo), copyOfRange(b, bFrom, bTo));
    }

    public static int mismatch(short[] a, short[] b) {
        int shorter = Math.min(a.length, b.length);
        for (int i = 0; i < shorter; i++) {
            if (a[i] != b[i]) return i;
        }
        return a.length == b.length ? -1 : shorter;
    }

    public static int compare(short[] a, short[] b) {
        if (a == null || b == null) return Boolean.compare(a != null, b != null);
        int at = mismatch(a, b);
        return at >= 0 && at < a.length && at < b.length ? Short.compare(a[at], b[at]) : a.length - b.length;
    }

    public static int hashCode(short[] array) {
        if (array == null) return 0;
        int hash = 1;
        for (short each : array) hash = 31 * hash + Short.hashCode(each);
        return hash;
    }

    public static String toString(short[] array) {
        if (array == null) return "null";
        StringBuilder text = new StringBuilder().append('[');
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(array[i]);
        return text.append(']').toString();
    }

    public static void sort(short[] array) {
        NumberSort.sort(array, 0, array.length);
    }

    public static void sort(short[] array, int from, int to) {
        checkRange(array.length, from, to);
        NumberSort.sort(array, from, to);
    }

    public static int binarySearch(short[] array, short key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(short[] array, int from, int to, short key) {
        checkRange(array.length, from, to);
        while (from < to) {
            int middle = (from + to - 1) >>> 1;
            int side = Short.compare(array[middle], key);
            if (side == 0) return middle;
            if (side < 0)
                from = middle + 1;
            else
                to = middle;
        }
        return ~from;
    }

    // char[]

    public static char[] copyOf(char[] array, int length) {
        return (char[]) copyInto(new char[length], length, array, array.length, 0);
    }

    public static char[] copyOfRange(char[] array, int from, int to) {
        return (char[]) copyInto(new char[span(from, to)], to - from, array, array.length, from);
    }

    public static void fill(char[] array, char value) {
        for (int i = 0; i < array.length; i++) array[i] = value;
    }

    public static void fill(char[] array, int from, int to, char value) {
        checkRange(array.length, from, to);
        for (int i = from; i < to; i++) array[i] = value;
    }

    public static boolean equals(char[] a, char[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static boolean equals(char[] a, int aFrom, int aTo, char[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        return equals(copyOfRange(a, aFrom, aTo), copyOfRange(b, bFrom, bTo));
    }

    public static int mismatch(char[] a, char[] b) {
        int shorter = Math.min(a.length, b.length);
        for (int i = 0; i < shorter; i++) {
            if (a[i] != b[i]) return i;
        }
        return a.length == b.length ? -1 : shorter;
    }

    public static int compare(char[] a, char[] b) {
        if (a == null || b == null) return Boolean.compare(a != null, b != null);
        int at = mismatch(a, b);
        return at >= 0 && at < a.length && at < b.length ? Character.compare(a[at], b[at]) : a.length - b.length;
    }

    public static int hashCode(char[] array) {
        if (array == null) return 0;
        int hash = 1;
        for (char each : array) hash = 31 * hash + Character.hashCode(each);
        return hash;
    }

    public static String toString(char[] array) {
        if (array == null) return "null";
        StringBuilder text = new StringBuilder().append('[');
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(array[i]);
        return text.append(']').toString();
    }

    public static void sort(char[] array) {
        NumberSort.sort(array, 0, array.length);
    }

    public static void sort(char[] array, int from, int to) {
        checkRange(array.length, from, to);
        NumberSort.sort(array, from, to);
    }

    public static int binarySearch(char[] array, char key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(char[] array, int from, int to, char key) {
        checkRange(array.length, from, to);
        while (from < to) {
            int middle = (from + to - 1) >>> 1;
            int side = Character.compare(array[middle], key);
            if (side == 0) return middle;
            if (side < 0)
                from = middle + 1;
            else
                to = middle;
        }
        return ~from;
    }

    // byte[]

    public static byte[] copyOf(byte[] array, int length) {
        return (byte[]) copyInto(new byte[length], length, array, array.length, 0);
    }

    public static byte[] copyOfRange(byte[] array, int from, int to) {
        return (byte[]) copyInto(new byte[span(from, to)], to - from, array, array.length, from);
    }

    public static void fill(byte[] array, byte value) {
        for (int i = 0; i < array.length; i++) array[i] = value;
    }

    public static void fill(byte[] array, int from, int to, byte value) {
        checkRange(array.length, from, to);
        for (int i = from; i < to; i++) array[i] = value;
    }

    public static boolean equals(byte[] a, byte[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static boolean equals(byte[] a, int aFrom, int aTo, byte[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        return equals(copyOfRange(a, aFrom, aTo), copyOfRange(b, bFrom, bTo));
    }

    public static int mismatch(byte[] a, byte[] b) {
        int shorter = Math.min(a.length, b.length);
        for (int i = 0; i < shorter; i++) {
            if (a[i] != b[i]) return i;
        }
        return a.length == b.length ? -1 : shorter;
    }

    public static int compare(byte[] a, byte[] b) {
        if (a == null || b == null) return Boolean.compare(a != null, b != null);
        int at = mismatch(a, b);
        return at >= 0 && at < a.length && at < b.length ? Byte.compare(a[at], b[at]) : a.length - b.length;
    }

    public static int hashCode(byte[] array) {
        if (array == null) return 0;
        int hash = 1;
        for (byte each : array) hash = 31 * hash + Byte.hashCode(each);
        return hash;
    }

    public static String toString(byte[] array) {
        if (array == null) return "null";
        StringBuilder text = new StringBuilder().append('[');
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(array[i]);
        return text.append(']').toString();
    }

    public static void sort(byte[] array) {
        NumberSort.sort(array, 0, array.length);
    }

    public static void sort(byte[] array, int from, int to) {
        checkRange(array.length, from, to);
        NumberSort.sort(array, from, to);
    }

    public static int binarySearch(byte[] array, byte key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(byte[] array, int from, int to, byte key) {
        checkRange(array.length, from, to);
        while (from < to) {
            int middle = (from + to - 1) >>> 1;
            int side = Byte.compare(array[middle], key);
            if (side == 0) return middle;
            if (side < 0)
                from = middle + 1;
            else
                to = middle;
        }
        return ~from;
    }

    // boolean[]

    public static boolean[] copyOf(boolean[] array, int length) {
        return (boolean[]) copyInto(new boolean[length], length, array, array.length, 0);
    }

    public static boolean[] copyOfRange(boolean[] array, int from, int to) {
        return (boolean[]) copyInto(new boolean[span(from, to)], to - from, array, array.length, from);
    }

    public static void fill(boolean[] array, boolean value) {
        for (int i = 0; i < array.length; i++) array[i] = value;
    }

    public static void fill(boolean[] array, int from, int to, boolean value) {
        checkRange(array.length, from, to);
        for (int i = from; i < to; i++) array[i] = value;
    }

    public static boolean equals(boolean[] a, boolean[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static boolean equals(boolean[] a, int aFrom, int aTo, boolean[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        return equals(copyOfRange(a, aFrom, aTo), copyOfRange(b, bFrom, bTo));
    }

    public static int mismatch(boolean[] a, boolean[] b) {
        int shorter = Math.min(a.length, b.length);
        for (int i = 0; i < shorter; i++) {
            if (a[i] != b[i]) return i;
        }
        return a.length == b.length ? -1 : shorter;
    }

    public static int compare(boolean[] a, boolean[] b) {
        if (a == null || b == null) return Boolean.compare(a != null, b != null);
        int at = mismatch(a, b);
        return at >= 0 && at < a.length && at < b.length ? Boolean.compare(a[at], b[at]) : a.length - b.length;
    }

    public static int hashCode(boolean[] array) {
        if (array == null) return 0;
        int hash = 1;
        for (boolean each : array) hash = 31 * hash + Boolean.hashCode(each);
        return hash;
    }

    public static String toString(boolean[] array) {
        if (array == null) return "null";
        StringBuilder text = new StringBuilder().append('[');
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(array[i]);
        return text.append(']').toString();
    }

    // float[]

    public static float[] copyOf(float[] array, int length) {
        return (float[]) copyInto(new float[length], length, array, array.length, 0);
    }

    public static float[] copyOfRange(float[] array, int from, int to) {
        return (float[]) copyInto(new float[span(from, to)], to - from, array, array.length, from);
    }

    public static void fill(float[] array, float value) {
        for (int i = 0; i < array.length; i++) array[i] = value;
    }

    public static void fill(float[] array, int from, int to, float value) {
        checkRange(array.length, from, to);
        for (int i = from; i < to; i++) array[i] = value;
    }

    public static boolean equals(float[] a, float[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static boolean equals(float[] a, int aFrom, int aTo, float[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        return equals(copyOfRange(a, aFrom, aTo), copyOfRange(b, bFrom, bTo));
    }

    public static int mismatch(float[] a, float[] b) {
        int shorter = Math.min(a.length, b.length);
        for (int i = 0; i < shorter; i++) {
            if (Float.compare(a[i], b[i]) != 0) return i;
        }
        return a.length == b.length ? -1 : shorter;
    }

    public static int compare(float[] a, float[] b) {
        if (a == null || b == null) return Boolean.compare(a != null, b != null);
        int at = mismatch(a, b);
        return at >= 0 && at < a.length && at < b.length ? Float.compare(a[at], b[at]) : a.length - b.length;
    }

    public static int hashCode(float[] array) {
        if (array == null) return 0;
        int hash = 1;
        for (float each : array) hash = 31 * hash + Float.hashCode(each);
        return hash;
    }

    public static String toString(float[] array) {
        if (array == null) return "null";
        StringBuilder text = new StringBuilder().append('[');
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(array[i]);
        return text.append(']').toString();
    }

    public static void sort(float[] array) {
        NumberSort.sort(array, 0, array.length);
    }

    public static void sort(float[] array, int from, int to) {
        checkRange(array.length, from, to);
        NumberSort.sort(array, from, to);
    }

    public static int binarySearch(float[] array, float key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(float[] array, int from, int to, float key) {
        checkRange(array.length, from, to);
        while (from < to) {
            int middle = (from + to - 1) >>> 1;
            int side = Float.compare(array[middle], key);
            if (side == 0) return middle;
            if (side < 0)
                from = middle + 1;
            else
                to = middle;
        }
        return ~from;
    }

    // double[]

    public static double[] copyOf(double[] array, int length) {
        return (double[]) copyInto(new double[length], length, array, array.length, 0);
    }

    public static double[] copyOfRange(double[] array, int from, int to) {
        return (double[]) copyInto(new double[span(from, to)], to - from, array, array.length, from);
    }

    public static void fill(double[] array, double value) {
        for (int i = 0; i < array.length; i++) array[i] = value;
    }

    public static void fill(double[] array, int from, int to, double value) {
        checkRange(array.length, from, to);
        for (int i = from; i < to; i++) array[i] = value;
    }

    public static boolean equals(double[] a, double[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static boolean equals(double[] a, int aFrom, int aTo, double[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        return equals(copyOfRange(a, aFrom, aTo), copyOfRange(b, bFrom, bTo));
    }

    public static int mismatch(double[] a, double[] b) {
        int shorter = Math.min(a.length, b.length);
        for (int i = 0; i < shorter; i++) {
            if (Double.compare(a[i], b[i]) != 0) return i;
        }
        return a.length == b.length ? -1 : shorter;
    }

    public static int compare(double[] a, double[] b) {
        if (a == null || b == null) return Boolean.compare(a != null, b != null);
        int at = mismatch(a, b);
        return at >= 0 && at < a.length && at < b.length ? Double.compare(a[at], b[at]) : a.length - b.length;
    }

    public static int hashCode(double[] array) {
        if (array == null) return 0;
        int hash = 1;
        for (double each : array) hash = 31 * hash + Double.hashCode(each);
        return hash;
    }

    public static String toString(double[] array) {
        if (array == null) return "null";
        StringBuilder text = new StringBuilder().append('[');
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(array[i]);
        return text.append(']').toString();
    }

    public static void sort(double[] array) {
        NumberSort.sort(array, 0, array.length);
    }

    public static void sort(double[] array, int from, int to) {
        checkRange(array.length, from, to);
        NumberSort.sort(array, from, to);
    }

    public static void parallelSort(double[] array) {
        sort(array);
    }

    public static int binarySearch(double[] array, double key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(double[] array, int from, int to, double key) {
        checkRange(array.length, from, to);
        while (from < to) {
            int middle = (from + to - 1) >>> 1;
            int side = Double.compare(array[middle], key);
            if (side == 0) return middle;
            if (side < 0)
                from = middle + 1;
            else
                to = middle;
        }
        return ~from;
    }

    public static void setAll(double[] array, IntToDoubleFunction function) {
        for (int i = 0; i < array.length; i++) array[i] = function.applyAsDouble(i);
    }

    public static void parallelPrefix(double[] array, DoubleBinaryOperator function) {
        for (int i = 1; i < array.length; i++) array[i] = function.applyAsDouble(array[i - 1], array[i]);
    }
}
