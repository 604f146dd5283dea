package java.util;

import jfence.internal.Vm;

/** Sorts numbers: few by Shell's method, and many digit by digit, so that no input is a bad case. */
final class NumberSort {
    private static final int FEW = 128;

    private NumberSort() {}

    static void sort(int[] array, int from, int to) {
        if (to - from > FEW) {
            byDigits(array, from, to);
            return;
        }
        for (int gap = to - from > 24 ? 13 : 1; gap > 0; gap /= 3) {
            for (int i = from + gap; i < to; i++) {
                int value = array[i];
                int hole = i;
                for (; hole - gap >= from && array[hole - gap] > value; hole -= gap) array[hole] = array[hole - gap];
                array[hole] = value;
            }
        }
    }

    private static void byDigits(int[] array, int from, int to) {
        int count = to - from;
        int least = array[from];
        int most = least;
        boolean inOrder = true;
        for (int i = from + 1; i < to; i++) {
            int value = array[i];
            inOrder &= value >= most;
            least = Math.min(least, value);
            most = Math.max(most, value);
        }
        if (inOrder) return;
        int[] source = array;
        int[] target = new int[count];
        int sourceStart = from;
        int targetStart = 0;
        int bits = count < 4096 ? 8 : 11;
        int mask = (1 << bits) - 1;
        for (int shift = 0; shift < Integer.SIZE && (most - least) >>> shift != 0; shift += bits) {
            int[] places = new int[mask + 1];
            for (int i = 0; i < count; i++) places[(int) ((source[sourceStart + i] - least) >>> shift) & mask]++;
            for (int digit = 0, place = targetStart; digit <= mask; digit++) {
                int many = places[digit];
                places[digit] = place;
                place += many;
            }
            for (int i = 0; i < count; i++) {
                int value = source[sourceStart + i];
                target[places[(int) ((value - least) >>> shift) & mask]++] = value;
            }
            int[] filled = target;
            target = source;
            source = filled;
            targetStart = sourceStart;
            sourceStart = source == array ? from : 0;
        }
        if (source != array) Vm.copyElements(source, 0, array, from, count);
    }

    static void sort(long[] array, int from, int to) {
        if (to - from > FEW) {
            byDigits(array, from, to);
            return;
        }
        for (int gap = to - from > 24 ? 13 : 1; gap > 0; gap /= 3) {
            for (int i = from + gap; i < to; i++) {
                long value = array[i];
                int hole = i;
                for (; hole - gap >= from && array[hole - gap] > value; hole -= gap) array[hole] = array[hole - gap];
                array[hole] = value;
            }
        }
    }

    private static void byDigits(long[] array, int from, int to) {
        int count = to - from;
        long least = array[from];
        long most = least;
        boolean inOrder = true;
        for (int i = from + 1; i < to; i++) {
            long value = array[i];
            inOrder &= value >= most;
            least = Math.min(least, value);
            most = Math.max(most, value);
        }
        if (inOrder) return;
        long[] source = array;
        long[] target = new long[count];
        int sourceStart = from;
        int targetStart = 0;
        int bits = count < 4096 ? 8 : 11;
        int mask = (1 << bits) - 1;
        for (int shift = 0; shift < Long.SIZE && (most - least) >>> shift != 0; shift += bits) {
            int[] places = new int[mask + 1];
            for (int i = 0; i < count; i++) places[(int) ((source[sourceStart + i] - least) >>> shift) & mask]++;
            for (int digit = 0, place = targetStart; digit <= mask; digit++) {
                int many = places[digit];
                places[digit] = place;
                place += many;
            }
            for (int i = 0; i < count; i++) {
                long value = source[sourceStart + i];
                target[places[(int) ((value - least) >>> shift) & mask]++] = value;
            }
            long[] filled = target;
            target = source;
            source = filled;
            targetStart = sourceStart;
            sourceStart = source == array ? from : 0;
        }
        if (source != array) Vm.copyElements(source, 0, array, from, count);
    }

    static void sort(short[] array, int from, int to) {
        int[] keys = new int[to - from];
        for (int i = from; i < to; i++) keys[i - from] = array[i];
        sort(keys, 0, keys.length);
        for (int i = from; i < to; i++) array[i] = (short) keys[i - from];
    }

    static void sort(char[] array, int from, int to) {
        int[] keys = new int[to - from];
        for (int i = from; i < to; i++) keys[i - from] = array[i];
        sort(keys, 0, keys.length);
        for (int i = from; i < to; i++) array[i] = (char) keys[i - from];
    }

    static void sort(byte[] array, int from, int to) {
        int[] keys = new int[to - from];
        for (int i = from; i < to; i++) keys[i - from] = array[i];
        sort(keys, 0, keys.length);
        for (int i = from; i < to; i++) array[i] = (byte) keys[i - from];
    }

    static void sort(double[] array, int from, int to) {
        long[] keys = new long[to - from];
        for (int i = from; i < to; i++) keys[i - from] = flip(Double.doubleToLongBits(array[i]));
        sort(keys, 0, keys.length);
        for (int i = from; i < to; i++) array[i] = Double.longBitsToDouble(flip(keys[i - from]));
    }

    static void sort(float[] array, int from, int to) {
        double[] wide = new double[to - from];
        for (int i = from; i < to; i++) wide[i - from] = array[i];
        sort(wide, 0, wide.length);
        for (int i = from; i < to; i++) array[i] = (float) wide[i - from];
    }

    /** Between a double's bits and a long that sorts in the same order, either way. */
    private static long flip(long bits) {
        return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }
}
