package jfence.internal;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandlesPatch;
import java.lang.invoke.MethodType;
import java.lang.invoke.WrongMethodTypeException;
import java.lang.reflect.Field;
import java.lang.reflect.FieldPatch;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Resolves method handles, dynamic constants and call sites (JVMS 5.4.3.5 and 5.4.3.6), and calls handles. */
public final class Linker {
    /** The kinds of method handle. */
    public static final int GET = 1, GET_STATIC = 2, PUT = 3, PUT_STATIC = 4, VIRTUAL = 5, STATIC = 6, SPECIAL = 7,
                            NEW = 8;

    private static final int VARARGS = 0x80;

    private Linker() {}

    /** The descriptor is interned. */
    public static Object call(MethodHandle handle, String descriptor, boolean isExact, Object[] arguments)
            throws Throwable {
        if (handle.descriptor == descriptor) return handle.body.call(arguments);
        if (isExact) throw new WrongMethodTypeException("expected " + handle.type() + " but found " + type(descriptor));
        return handle.asType(type(descriptor)).body.call(arguments);
    }

    public static MethodType type(String descriptor) {
        return MethodType.methodType(Types.result(descriptor), Types.parameters(descriptor));
    }

    public static MethodHandle handle(int kind, String holder, String name, String descriptor) {
        try {
            if (kind <= PUT_STATIC) return field(kind, Types.of(holder), name, Types.of(descriptor));
            return method(kind, Types.of(holder), name, type(descriptor));
        } catch (ReflectiveOperationException e) {
            throw kind <= PUT_STATIC ? new NoSuchFieldError(e.getMessage()) : new NoSuchMethodError(e.getMessage());
        }
    }

    /** Gives a call site or a constant, as the descriptor is a method's or a field's. */
    public static Object bootstrap(
            MethodHandle method, Class<?> caller, String name, String descriptor, Object[] arguments) {
        Object type = descriptor.startsWith("(") ? type(descriptor) : Types.of(descriptor);
        Object[] leading = {MethodHandlesPatch.lookupIn(caller), name, type};
        try {
            Object made = method.invokeWithArguments(MethodHandle.splice(arguments, 0, 0, leading));
            if (!(type instanceof Class<?> wanted))
                return ((CallSite) made).type().equals(type) ? made : mismatch(name);
            return Types.accepts(wanted, made) ? Types.convert(made, wanted) : mismatch(name);
        } catch (Error e) {
            throw e;
        } catch (Throwable e) {
            throw new BootstrapMethodError("bootstrap method initialization exception", e);
        }
    }

    private static Object mismatch(String name) {
        throw new ClassCastException("the bootstrap method gave " + name + " another type");
    }

    public static MethodHandle method(int kind, Class<?> named, String name, MethodType type)
            throws ReflectiveOperationException {
        String descriptor = type.toMethodDescriptorString();
        for (Class<?> holder : kind == NEW ? List.<Class<?>>of(named) : lineage(named)) {
            for (int member = 0; (member = Vm.findMember(holder, name, member)) >= 0; member++) {
                if (!Vm.describe(holder, member, Vm.DESCRIPTOR).equals(descriptor)) continue;
                int flags = Vm.memberFlags(holder, member);
                if (Modifier.isStatic(flags) != (kind == STATIC))
                    throw new IllegalAccessException("no such method: " + named.getName() + "." + name + type);
                Invoker invoker = Invoker.of(holder, member, kind == SPECIAL);
                MethodHandle handle = kind == STATIC || kind == NEW
                        ? MethodHandle.of(kind == NEW ? type.changeReturnType(named) : type,
                                arguments -> invoker.invoke(null, arguments))
                        : MethodHandle.of(type.insertParameterTypes(0, named),
                                arguments
                                -> invoker.invoke(arguments[0], Arrays.copyOfRange(arguments, 1, arguments.length)));
                return handle.withVarargs((flags & VARARGS) != 0);
            }
        }
        throw new NoSuchMethodException("no such method: " + named.getName() + "." + name + type);
    }

    public static MethodHandle field(int kind, Class<?> named, String name, Class<?> type)
            throws ReflectiveOperationException {
        boolean writes = kind >= PUT;
        for (Class<?> holder : lineage(named)) {
            int flags = Vm.fieldFlags(holder, name);
            if (flags == -1 || Vm.fieldType(holder, name) != type) continue;
            if (Modifier.isStatic(flags) != (kind == GET_STATIC || kind == PUT_STATIC)
                    || writes && Modifier.isFinal(flags))
                throw new IllegalAccessException(
                        "no such field: " + named.getName() + "." + name + "/" + type.getName());
            return accessor(FieldPatch.of(holder, Vm.findMember(holder, name, 0)), named, writes);
        }
        throw new NoSuchFieldException("no such field: " + named.getName() + "." + name + "/" + type.getName());
    }

    public static MethodHandle accessor(Field field, Class<?> receiver, boolean writes) {
        Accessors.OfField access = new Accessors.OfField(field, true);
        boolean isStatic = Modifier.isStatic(field.getModifiers());
        MethodType type =
                writes ? MethodType.methodType(void.class, field.getType()) : MethodType.methodType(field.getType());
        return MethodHandle.of(isStatic ? type : type.insertParameterTypes(0, receiver), arguments -> {
            Object holder = isStatic ? null : arguments[0];
            if (!writes) return access.get(holder);
            access.set(holder, arguments[arguments.length - 1]);
            return null;
        });
    }

    /** The class, its superclasses, and then their interfaces. */
    private static List<Class<?>> lineage(Class<?> type) {
        List<Class<?>> all = new ArrayList<>();
        for (Class<?> above = type; above != null; above = above.getSuperclass()) all.add(above);
        if (type.isInterface()) all.add(Object.class);
        for (int i = 0; i < all.size(); i++)
            all.addAll(Arrays.asList(Types.list(Vm.describe(all.get(i), Vm.ITSELF, Vm.INTERFACES))));
        return all;
    }
}
