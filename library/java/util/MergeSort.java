package java.util;

import jfence.internal.ArrayCopy;
import jfence.internal.Orders;
import jfence.internal.Vm;

/** A stable sort of objects. Input that is already in order takes one pass. */
final class MergeSort {
    private static final int SHORT_RUN = 16;

    private MergeSort() {}

    static <T> void sort(T[] array, int from, int to, Comparator<? super T> order) {
        if (to - from < 2) return;
        // Stores into an Object[] need no check of their type.
        Object[] work = array.getClass() == Object[].class ? array : ArrayCopy.resized(array, to, to);
        sort(work, from, to, to - from > SHORT_RUN ? new Object[(to - from) / 2] : null, (Comparator<Object>) order);
        if (work != array) Vm.copyElements(work, from, array, from, to - from);
    }

    private static void sort(Object[] array, int from, int to, Object[] spare, Comparator<Object> order) {
        if (to - from <= SHORT_RUN) {
            insertEach(array, from, to, order);
            return;
        }
        int middle = (from + to) >>> 1;
        sort(array, from, middle, spare, order);
        sort(array, middle, to, spare, order);
        if (Orders.compare(order, array[middle], array[middle - 1]) >= 0) return;
        int count = middle - from;
        int left = 0;
        int right = middle;
        int out = from;
        Vm.copyElements(array, from, spare, 0, count);
        // If the comparator throws, no element is lost.
        try {
            while (left < count && right < to) {
                Object a = spare[left];
                Object b = array[right];
                if (Orders.compare(order, b, a) < 0) {
                    array[out++] = b;
                    right++;
                } else {
                    array[out++] = a;
                    left++;
                }
            }
        } finally {
            Vm.copyElements(spare, left, array, out, count - left);
        }
    }

    private static void insertEach(Object[] array, int from, int to, Comparator<Object> order) {
        boolean inOrder = true;
        for (int i = from + 1; i < to; i++) {
            Object element = array[i];
            if (inOrder && Orders.compare(order, element, array[i - 1]) >= 0) continue;
            int low = from;
            int high = inOrder ? i - 1 : i;
            inOrder = false;
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (Orders.compare(order, element, array[middle]) < 0)
                    high = middle;
                else
                    low = middle + 1;
            }
            for (int j = i; j > low; j--) array[j] = array[j - 1];
            array[low] = element;
        }
    }
}
