package java.lang.reflect;

import jfence.internal.Accessors;
import jfence.internal.Support;
import jfence.internal.Types;
import jfence.internal.Vm;

final class ArrayPatch {
    static Object newArray(Class<?> component, int length) {
        if (length < 0) throw new NegativeArraySizeException(Integer.toString(length));
        return Vm.newArray(component.arrayType(), length);
    }

    static Object multiNewArray(Class<?> component, int[] lengths) {
        if (lengths.length == 0) throw new IllegalArgumentException("Empty dimensions array.");
        Class<?> type = component;
        for (int i = 0; i < lengths.length; i++) type = type.arrayType();
        return Support.newMultiArray(type, lengths.clone());
    }

    static int getLength(Object array) {
        if (!array.getClass().isArray()) throw new IllegalArgumentException("Argument is not an array");
        return Vm.arrayLength(array);
    }

    private static long offset(Object array, int index) {
        if (index >= getLength(array) || index < 0) throw new ArrayIndexOutOfBoundsException();
        return Vm.elementOffset(array, index);
    }

    static Object get(Object array, int index) {
        return Accessors.load(array, offset(array, index), Vm.typeCode(array.getClass().getComponentType()), false);
    }

    static void set(Object array, int index, Object value) {
        long offset = offset(array, index);
        Class<?> type = array.getClass().getComponentType();
        if (!Types.accepts(type, value))
            throw new IllegalArgumentException(
                    type.isPrimitive() ? "argument type mismatch" : "array element type mismatch");
        Accessors.store(array, offset, Vm.typeCode(type), false, Types.convert(value, type));
    }

    private static Object getAs(Object array, int index, Class<?> type) {
        Object value = get(array, index);
        if (array instanceof Object[] || !Types.accepts(type, value))
            throw new IllegalArgumentException("argument type mismatch");
        return Types.convert(value, type);
    }

    private static void setPrimitive(Object array, int index, Object value) {
        if (array instanceof Object[]) throw new IllegalArgumentException("argument type mismatch");
        set(array, index, value);
    }

    static boolean getBoolean(Object array, int index) {
        return (Boolean) getAs(array, index, boolean.class);
    }

    static byte getByte(Object array, int index) {
        return (Byte) getAs(array, index, byte.class);
    }

    static char getChar(Object array, int index) {
        return (Character) getAs(array, index, char.class);
    }

    static short getShort(Object array, int index) {
        return (Short) getAs(array, index, short.class);
    }

    static int getInt(Object array, int index) {
        return (Integer) getAs(array, index, int.class);
    }

    static long getLong(Object array, int index) {
        return (Long) getAs(array, index, long.class);
    }

    static float getFloat(Object array, int index) {
        return (Float) getAs(array, index, float.class);
    }

    static double getDouble(Object array, int index) {
        return (Double) getAs(array, index, double.class);
    }

    static void setBoolean(Object array, int index, boolean value) {
        setPrimitive(array, index, value);
    }

    static void setByte(Object array, int index, byte value) {
        setPrimitive(array, index, value);
    }

    static void setChar(Object array, int index, char value) {
        setPrimitive(array, index, value);
    }

    static void setShort(Object array, int index, short value) {
        setPrimitive(array, index, value);
    }

    static void setInt(Object array, int index, int value) {
        setPrimitive(array, index, value);
    }

    static void setLong(Object array, int index, long value) {
        setPrimitive(array, index, value);
    }

    static void setFloat(Object array, int index, float value) {
        setPrimitive(array, index, value);
    }

    static void setDouble(Object array, int index, double value) {
        setPrimitive(array, index, value);
    }
}
