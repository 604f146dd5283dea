package jfence.internal;

import java.lang.reflect.Array;

/** Descriptors, and the conversions of reflective calls. */
public final class Types {
    /** The descriptors of the primitive types, and to the right of each in {@code WIDER}, what it widens to. */
    private static final String CODES = "ZBCSIJFD";
    private static final String[] WIDER = {"Z", "BSIJFD", "CIJFD", "SIJFD", "IJFD", "JFD", "FD", "D"};

    private Types() {}

    /** Null if there is no such class. The name is as {@link Class#getName} gives it. */
    public static Class<?> named(String name) {
        if (name.indexOf('/') >= 0 || name.isEmpty()) return null;
        String internal = name.replace('.', '/');
        return Vm.findType(name.charAt(0) == '[' ? internal : "L" + internal + ";");
    }

    public static Class<?> of(String descriptor) {
        Class<?> type = Vm.findType(descriptor);
        if (type != null) return type;
        throw new NoClassDefFoundError(descriptor.substring(descriptor.indexOf('L') + 1, descriptor.length() - 1));
    }

    /** Of descriptors one after another. Null is the empty list. */
    public static Class<?>[] list(String descriptors) {
        return descriptors == null ? new Class<?>[ 0 ] : list(descriptors, 0, 0);
    }

    public static Class<?>[] parameters(String method) {
        return list(method, 1, 0);
    }

    public static Class<?> result(String method) {
        return of(method.substring(method.lastIndexOf(')') + 1));
    }

    private static Class<?>[] list(String text, int start, int count) {
        if (start == text.length() || text.charAt(start) == ')') return new Class<?>[ count ];
        int last = start;
        while (text.charAt(last) == '[') last++;
        if (text.charAt(last) == 'L') last = text.indexOf(';', last);
        Class<?>[] types = list(text, last + 1, count + 1);
        types[count] = of(text.substring(start, last + 1));
        return types;
    }

    public static String descriptor(Class<?> type) {
        char code = Vm.typeCode(type);
        if (code != 'L' && code != '[') return String.valueOf(code);
        String name = type.getName().replace('.', '/');
        return code == 'L' ? "L" + name + ";" : name;
    }

    /** The code of the primitive type that a class boxes, or else 'L'. */
    public static char unboxed(Class<?> type) {
        if (type == Integer.class) return 'I';
        if (type == Long.class) return 'J';
        if (type == Boolean.class) return 'Z';
        if (type == Double.class) return 'D';
        if (type == Character.class) return 'C';
        if (type == Float.class) return 'F';
        return type == Byte.class ? 'B' : type == Short.class ? 'S' : 'L';
    }

    public static boolean widens(char from, char to) {
        int index = CODES.indexOf(from);
        return index >= 0 && WIDER[index].indexOf(to) >= 0;
    }

    /** Whether a cast, or unboxing and widening, makes the value one of this type. */
    public static boolean accepts(Class<?> type, Object value) {
        if (!type.isPrimitive()) return value == null || type.isInstance(value);
        return value != null && widens(unboxed(value.getClass()), Vm.typeCode(type));
    }

    /** A value that the type accepts, in the type's own box. */
    public static Object convert(Object value, Class<?> type) {
        char code = Vm.typeCode(type);
        if (!type.isPrimitive() || unboxed(value.getClass()) == code) return value;
        Number number = value instanceof Character letter ? Integer.valueOf(letter.charValue()) : (Number) value;
        if (code == 'S') return number.shortValue();
        if (code == 'I') return number.intValue();
        if (code == 'J') return number.longValue();
        if (code == 'F') return number.floatValue();
        return number.doubleValue();
    }

    /** The default value, boxed. */
    public static Object zero(Class<?> type) {
        return type.isPrimitive() && type != void.class ? Array.get(Array.newInstance(type, 1), 0) : null;
    }

    /** Throws a checked exception from a method that does not declare it. */
    public static <T extends Throwable> RuntimeException rethrow(Throwable thrown) throws T {
        throw(T) thrown;
    }
}
