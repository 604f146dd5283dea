package java.lang.invoke;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import jfence.internal.Types;
import jfence.internal.Vm;

/**
 * A function of boxed arguments, each of exactly its parameter's type. Calls of it are linked to {@code Linker.call}.
 */
public abstract class MethodHandle {
    public interface Body {
        Object call(Object[] arguments) throws Throwable;
    }

    private static final class Plain extends MethodHandle {
        Plain(MethodType type, Body body, boolean isVarargs) {
            super(type, body, isVarargs);
        }
    }

    private final MethodType type;
    private final boolean isVarargs;
    public final String descriptor;
    public final Body body;

    MethodHandle(MethodType type, Body body, boolean isVarargs) {
        this.type = type;
        this.body = body;
        this.isVarargs = isVarargs;
        descriptor = type.toMethodDescriptorString().intern();
    }

    public static MethodHandle of(MethodType type, Body body) {
        return new Plain(type, body, false);
    }

    public MethodType type() {
        return type;
    }

    public boolean isVarargsCollector() {
        return isVarargs;
    }

    public MethodHandle asFixedArity() {
        return of(type, body);
    }

    public MethodHandle withVarargs(boolean wanted) {
        return wanted ? asVarargsCollector(type.lastParameterType()) : asFixedArity();
    }

    public Object invokeWithArguments(List<?> arguments) throws Throwable {
        return invokeWithArguments(arguments.toArray());
    }

    public String toString() {
        return "MethodHandle" + type;
    }

    public Object invokeWithArguments(Object... arguments) throws Throwable {
        Object[] given = arguments == null ? new Object[0] : Arrays.copyOf(arguments, arguments.length, Object[].class);
        return asType(MethodType.genericMethodType(given.length)).body.call(given);
    }

    public MethodHandle bindTo(Object receiver) {
        if (type.parameterCount() == 0 || type.parameterType(0).isPrimitive())
            throw new IllegalArgumentException("no leading reference parameter");
        return MethodHandlesPatch.insertArguments(this, 0, new Object[] {receiver});
    }

    public MethodHandle asVarargsCollector(Class<?> arrayType) {
        if (!arrayType.isArray() || !type.lastParameterType().isAssignableFrom(arrayType))
            throw new IllegalArgumentException("array type not assignable to argument");
        return new Plain(type.changeParameterType(type.parameterCount() - 1, arrayType), body, true);
    }

    public final MethodHandle asType(MethodType wanted) {
        int count = type.parameterCount(), given = wanted.parameterCount();
        if (isVarargs && given >= count - 1
                && (given != count || !type.lastParameterType().isAssignableFrom(wanted.lastParameterType())))
            return asCollector(type.lastParameterType(), given - count + 1).asType(wanted);
        if (wanted.equals(type)) return this;
        boolean fits = given == count
                && (type.returnType() == void.class || wanted.returnType() == void.class
                        || converts(type.returnType(), wanted.returnType()));
        for (int i = 0; fits && i < count; i++) fits = converts(wanted.parameterType(i), type.parameterType(i));
        if (!fits) throw new WrongMethodTypeException("cannot convert " + this + " to " + wanted);
        return of(wanted, arguments -> {
            Object[] converted = new Object[count];
            for (int i = 0; i < count; i++) converted[i] = convert(arguments[i], type.parameterType(i));
            Object result = body.call(converted);
            if (wanted.returnType() == void.class) return null;
            return type.returnType() == void.class ? Types.zero(wanted.returnType())
                                                   : convert(result, wanted.returnType());
        });
    }

    private static boolean converts(Class<?> from, Class<?> to) {
        if (from.isPrimitive())
            return to.isPrimitive() ? Types.widens(Vm.typeCode(from), Vm.typeCode(to))
                                    : to.isInstance(Types.zero(from));
        return !to.isPrimitive() || Types.widens(Types.unboxed(from), Vm.typeCode(to))
                || from.isInstance(Types.zero(to));
    }

    static Object convert(Object value, Class<?> to) {
        if (!to.isPrimitive()) return to.cast(value);
        if (Types.accepts(to, Objects.requireNonNull(value))) return Types.convert(value, to);
        throw new ClassCastException("Cannot cast " + value.getClass().getName() + " to " + to.getName());
    }

    public MethodHandle asSpreader(Class<?> arrayType, int count) {
        return asSpreader(type.parameterCount() - count, arrayType, count);
    }

    public MethodHandle asCollector(Class<?> arrayType, int count) {
        return asCollector(type.parameterCount() - 1, arrayType, count);
    }

    public MethodHandle asSpreader(int at, Class<?> arrayType, int count) {
        MethodType others = type.dropParameterTypes(at, at + count);
        MethodHandle target = asType(
                others.insertParameterTypes(at, Collections.<Class<?>>nCopies(count, arrayType.getComponentType())));
        return of(others.insertParameterTypes(at, arrayType), arguments -> {
            Object[] elements = new Object[arguments[at] == null && count == 0 ? 0 : Array.getLength(arguments[at])];
            if (elements.length != count) throw new IllegalArgumentException("array is not of length " + count);
            for (int i = 0; i < count; i++) elements[i] = Array.get(arguments[at], i);
            return target.body.call(splice(arguments, at, 1, elements));
        });
    }

    public MethodHandle asCollector(int at, Class<?> arrayType, int count) {
        Class<?> component = arrayType.getComponentType();
        if (component == null || !type.parameterType(at).isAssignableFrom(arrayType))
            throw new IllegalArgumentException("array type not assignable to argument");
        return of(type.dropParameterTypes(at, at + 1)
                          .insertParameterTypes(at, Collections.<Class<?>>nCopies(count, component)),
                arguments -> {
                    Object array = Array.newInstance(component, count);
                    for (int i = 0; i < count; i++) Array.set(array, i, arguments[at + i]);
                    return body.call(splice(arguments, at, count, new Object[] {array}));
                });
    }

    /** A copy in which {@code added} stands for the {@code removed} arguments from {@code at} on. */
    public static Object[] splice(Object[] arguments, int at, int removed, Object[] added) {
        Object[] spliced = Arrays.copyOf(arguments, arguments.length - removed + added.length);
        System.arraycopy(added, 0, spliced, at, added.length);
        System.arraycopy(arguments, at + removed, spliced, at + added.length, arguments.length - at - removed);
        return spliced;
    }
}
