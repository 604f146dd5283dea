package java.util;

import jfence.internal.Vm;

/** Compares, hashes and prints values that may be arrays of arrays. */
final class NestedArrays {
    private NestedArrays() {}

    /** The elements of an array of any type, boxed, or null if it is no array. */
    private static Object[] elements(Object value) {
        if (value instanceof Object[] objects) return objects;
        if (value == null || !value.getClass().isArray()) return null;
        Object[] boxes = new Object[Vm.arrayLength(value)];
        for (int i = 0; i < boxes.length; i++) boxes[i] = element(value, i);
        return boxes;
    }

    private static Object element(Object array, int index) {
        if (array instanceof int[] ints) return ints[index];
        if (array instanceof long[] longs) return longs[index];
        if (array instanceof short[] shorts) return shorts[index];
        if (array instanceof char[] chars) return chars[index];
        if (array instanceof byte[] bytes) return bytes[index];
        if (array instanceof float[] floats) return floats[index];
        if (array instanceof double[] doubles) return doubles[index];
        return ((boolean[]) array)[index];
    }

    static boolean equal(Object a, Object b) {
        if (a == b) return true;
        Object[] first = elements(a);
        Object[] second = elements(b);
        if (first == null || second == null) return Objects.equals(a, b);
        if (first.length != second.length || (first != a || second != b) && a.getClass() != b.getClass()) return false;
        for (int i = 0; i < first.length; i++) {
            if (!equal(first[i], second[i])) return false;
        }
        return true;
    }

    static int hash(Object value) {
        Object[] parts = elements(value);
        if (parts == null) return Objects.hashCode(value);
        int hash = 1;
        for (Object part : parts) hash = 31 * hash + hash(part);
        return hash;
    }

    static String text(Object value, List<Object> enclosing) {
        Object[] parts = elements(value);
        if (parts == null) return String.valueOf(value);
        if (enclosing.contains(value)) return "[...]";
        enclosing.add(value);
        StringBuilder text = new StringBuilder().append('[');
        for (int i = 0; i < parts.length; i++) text.append(i == 0 ? "" : ", ").append(text(parts[i], enclosing));
        enclosing.remove(enclosing.size() - 1);
        return text.append(']').toString();
    }
}
