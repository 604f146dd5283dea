package jfence.internal;

import java.lang.annotation.Annotation;
import java.lang.annotation.Inherited;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import sun.reflect.annotation.AnnotationParser;

/** Makes annotations from the text that {@code src/program/reflection/annotations.rs} describes. */
public final class Annotations {
    private final String text;
    private int position;

    private Annotations(String text) {
        this.text = text;
    }

    /** Leaves out those whose classes are missing, as a JVM does. */
    public static Map<Class<? extends Annotation>, Annotation> declared(Class<?> holder, int member) {
        Map<Class<? extends Annotation>, Annotation> found = new LinkedHashMap<>();
        Annotations reader = new Annotations(Vm.describe(holder, member, Vm.ANNOTATIONS));
        while (reader.text != null && reader.position < reader.text.length()) {
            Annotation annotation = reader.annotation();
            if (annotation != null) found.put(annotation.annotationType(), annotation);
        }
        return found;
    }

    /** With those that the class inherits. */
    public static Map<Class<? extends Annotation>, Annotation> present(Class<?> type) {
        Map<Class<? extends Annotation>, Annotation> found = new LinkedHashMap<>();
        if (type.getSuperclass() != null) {
            for (Annotation above : present(type.getSuperclass()).values()) {
                Class<? extends Annotation> kind = above.annotationType();
                if (declared(kind, Vm.ITSELF).containsKey(Inherited.class)) found.put(kind, above);
            }
        }
        found.putAll(declared(type, Vm.ITSELF));
        return found;
    }

    /** Null if the element has none. */
    public static Object defaultValue(Class<?> annotation, int member) {
        String text = Vm.describe(annotation, member, Vm.DEFAULT_VALUE);
        return text == null ? null : new Annotations(text).value(typeOf(annotation, member));
    }

    private static Class<?> typeOf(Class<?> annotation, int member) {
        return Types.result(Vm.describe(annotation, member, Vm.DESCRIPTOR));
    }

    private Annotation annotation() {
        Class<?> type = Vm.findType(word());
        Map<String, Object> values = new LinkedHashMap<>();
        for (int member = 0; type != null && Vm.memberFlags(type, member) != -1; member++) {
            Object value = defaultValue(type, member);
            if (value != null) values.put(Vm.describe(type, member, Vm.NAME), value);
        }
        while (!ends()) {
            String name = word();
            int member = type == null ? -1 : Vm.findMember(type, name, 0);
            Object value = value(member < 0 ? null : typeOf(type, member));
            if (value != null) values.put(name, value);
        }
        return type == null ? null : AnnotationParser.annotationForMap((Class<? extends Annotation>) type, values);
    }

    /** With no type, it passes over the value. */
    private Object value(Class<?> type) {
        char tag = text.charAt(position++);
        if (tag == '@') return type == null ? skip(annotation()) : annotation();
        if (tag == '[') {
            List<Object> values = new ArrayList<>();
            while (!ends()) values.add(value(type == null ? null : type.getComponentType()));
            if (type == null || !type.isArray()) return null;
            Object array = Array.newInstance(type.getComponentType(), values.size());
            for (int i = 0; i < values.size(); i++) Array.set(array, i, values.get(i));
            return array;
        }
        String word = word();
        String constant = tag == 'e' ? word() : null;
        if (type == null) return null;
        switch (tag) {
            case 's': return word;
            case 'c': return Vm.findType(word);
            case 'e': return Enum.valueOf((Class) type, constant);
            case 'Z': return !word.equals("0");
            case 'B': return (byte) Integer.parseInt(word);
            case 'C': return (char) Integer.parseInt(word);
            case 'S': return (short) Integer.parseInt(word);
            case 'I': return Integer.parseInt(word);
            case 'J': return Long.parseLong(word);
            case 'F': return Float.intBitsToFloat(Integer.parseInt(word));
            default: return Double.longBitsToDouble(Long.parseLong(word));
        }
    }

    private static Object skip(Object unwanted) {
        return null;
    }

    private boolean ends() {
        if (text.charAt(position) != ')') return false;
        position++;
        return true;
    }

    private String word() {
        int start = text.indexOf(':', position) + 1;
        position = start + Integer.parseInt(text.substring(position, start - 1));
        return text.substring(start, position);
    }
}
