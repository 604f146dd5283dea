package jfence.internal;

/** {@link System#arraycopy}, apart from {@code System} so that copying does not set up the standard streams. */
public final class ArrayCopy {
    private ArrayCopy() {}

    public static void copy(Object from, int fromIndex, Object to, int toIndex, int count) {
        if (from instanceof Object[] source && to instanceof Object[] target) {
            if (from.getClass() == to.getClass() || to.getClass() == Object[].class) {
                if ((fromIndex | toIndex | count) >= 0 && count <= source.length - fromIndex
                        && count <= target.length - toIndex) {
                    Vm.copyElements(from, fromIndex, to, toIndex, count);
                    return;
                }
            }
            checkBounds(from, fromIndex, to, toIndex, count);
            copyChecking(source, fromIndex, target, toIndex, count);
        } else {
            if (from.getClass() != to.getClass() || Vm.typeCode(from.getClass()) != '[') throw mismatch(from, to);
            checkBounds(from, fromIndex, to, toIndex, count);
            Vm.copyElements(from, fromIndex, to, toIndex, count);
        }
    }

    /** An array's {@code clone}. */
    public static Object cloneOf(Object array) {
        int length = Vm.arrayLength(array);
        Object copy = Vm.newArray(array.getClass(), length);
        Vm.copyElements(array, 0, copy, 0, length);
        return copy;
    }

    /** A copy of the first elements, in a new array of the given length. */
    public static Object[] resized(Object[] elements, int count, int length) {
        Object[] copy = new Object[length];
        if (count < 0 || count > length || count > elements.length) throw outOfBounds(elements, 0, copy, 0, count);
        Vm.copyElements(elements, 0, copy, 0, count);
        return copy;
    }

    /** A copy with room for {@code needed} elements, which may have overflowed, and some to spare. */
    public static Object[] grown(Object[] elements, int needed) {
        if (needed < 0) throw new OutOfMemoryError("Required array length too large");
        int roomy = elements.length + (elements.length < 1024 ? elements.length + 6 : elements.length >> 1);
        return resized(elements, elements.length, roomy > needed ? roomy : needed);
    }

    private static void copyChecking(Object[] from, int fromIndex, Object[] to, int toIndex, int count) {
        Class<?> wanted = to.getClass().getComponentType();
        Class<?> given = from.getClass().getComponentType();
        try {
            for (int i = 0; i < count; i++) to[toIndex + i] = from[fromIndex + i];
        } catch (ArrayStoreException e) {
            throw new ArrayStoreException(given.isAssignableFrom(wanted)
                            ? "arraycopy: element type mismatch: can not cast one of the elements of " + given.getName()
                                    + "[] to the type of the destination array, " + wanted.getName()
                            : "arraycopy: type mismatch: can not copy " + given.getName() + "[] into "
                                    + wanted.getName() + "[]");
        }
    }

    private static void checkBounds(Object from, int fromIndex, Object to, int toIndex, int count) {
        if ((fromIndex | toIndex | count) < 0 || count > Vm.arrayLength(from) - fromIndex
                || count > Vm.arrayLength(to) - toIndex)
            throw outOfBounds(from, fromIndex, to, toIndex, count);
    }

    private static RuntimeException outOfBounds(Object from, int fromIndex, Object to, int toIndex, int count) {
        String problem;
        if (fromIndex < 0)
            problem = outside("source", fromIndex, from);
        else if (toIndex < 0)
            problem = outside("destination", toIndex, to);
        else if (count < 0)
            problem = "length " + count + " is negative";
        else if (count > Vm.arrayLength(from) - fromIndex)
            problem = outside("last source", (long) fromIndex + count, from);
        else
            problem = outside("last destination", (long) toIndex + count, to);
        return new ArrayIndexOutOfBoundsException("arraycopy: " + problem);
    }

    private static String outside(String which, long index, Object array) {
        return which + " index " + index + " out of bounds for " + kind(array) + "[" + Vm.arrayLength(array) + "]";
    }

    private static RuntimeException mismatch(Object from, Object to) {
        if (!from.getClass().isArray())
            return new ArrayStoreException("arraycopy: source type " + from.getClass().getName() + " is not an array");
        if (!to.getClass().isArray())
            return new ArrayStoreException(
                    "arraycopy: destination type " + to.getClass().getName() + " is not an array");
        return new ArrayStoreException(
                "arraycopy: type mismatch: can not copy " + kind(from) + "[] into " + kind(to) + "[]");
    }

    private static String kind(Object array) {
        return array instanceof Object[] ? "object array" : array.getClass().getComponentType().getName();
    }
}
