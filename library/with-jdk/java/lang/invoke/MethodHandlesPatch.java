package java.lang.invoke;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import jfence.internal.Linker;
import jfence.internal.Support;
import jfence.internal.Types;
import jfence.internal.Vm;

/** Finds and combines method handles. A lookup knows its class, and checks no access. */
public final class MethodHandlesPatch {
    static MethodHandles.Lookup lookup() {
        return lookupIn(Vm.callerClass(1));
    }

    static MethodHandles.Lookup publicLookup() {
        return lookupIn(Object.class);
    }

    static MethodHandles.Lookup privateLookupIn(Class<?> target, MethodHandles.Lookup caller) {
        return lookupIn(target);
    }

    static VarHandle byteArrayViewVarHandle(Class<?> arrayClass, ByteOrder order) {
        return VarHandlePatch.view(byte[].class, arrayClass, order);
    }

    static VarHandle byteBufferViewVarHandle(Class<?> arrayClass, ByteOrder order) {
        return VarHandlePatch.view(ByteBuffer.class, arrayClass, order);
    }

    public static MethodHandles.Lookup lookupIn(Class<?> type) {
        MethodHandles.Lookup lookup = new MethodHandles.Lookup();
        lookup.lookupClass = Objects.requireNonNull(type);
        return lookup;
    }

    static final class LookupPatch {
        static Class<?> lookupClass(MethodHandles.Lookup self) {
            return self.lookupClass;
        }

        static int lookupModes(MethodHandles.Lookup self) {
            return 0x5F;
        }

        static boolean hasFullPrivilegeAccess(MethodHandles.Lookup self) {
            return true;
        }

        static String toString(MethodHandles.Lookup self) {
            return self.lookupClass.getName();
        }

        static MethodHandles.Lookup in(MethodHandles.Lookup self, Class<?> type) {
            return lookupIn(type);
        }

        static Class<?> accessClass(MethodHandles.Lookup self, Class<?> type) {
            return type;
        }

        static Class<?> findClass(MethodHandles.Lookup self, String name) throws ClassNotFoundException {
            return ClassLoader.getSystemClassLoader().loadClass(name);
        }

        static Class<?> ensureInitialized(MethodHandles.Lookup self, Class<?> type) {
            Vm.initialise(type);
            return type;
        }

        static Class<?> defineClass(MethodHandles.Lookup self, byte[] bytes) {
            throw Support.unsupported("defining a class as the program runs");
        }

        static VarHandle unreflectVarHandle(MethodHandles.Lookup self, Field field)
                throws ReflectiveOperationException {
            return MethodHandles.Lookup.find(field.getDeclaringClass(), field.getName(), field.getType(),
                    Modifier.isStatic(field.getModifiers()));
        }

        static MethodHandle findStatic(MethodHandles.Lookup self, Class<?> holder, String name, MethodType type)
                throws ReflectiveOperationException {
            return Linker.method(Linker.STATIC, holder, name, type);
        }

        static MethodHandle findVirtual(MethodHandles.Lookup self, Class<?> holder, String name, MethodType type)
                throws ReflectiveOperationException {
            return Linker.method(Linker.VIRTUAL, holder, name, type);
        }

        static MethodHandle findSpecial(MethodHandles.Lookup self, Class<?> holder, String name, MethodType type,
                Class<?> caller) throws ReflectiveOperationException {
            return special(Linker.method(Linker.SPECIAL, holder, name, type), caller);
        }

        static MethodHandle findConstructor(MethodHandles.Lookup self, Class<?> holder, MethodType type)
                throws ReflectiveOperationException {
            return Linker.method(Linker.NEW, holder, "<init>", type);
        }

        static MethodHandle bind(MethodHandles.Lookup self, Object receiver, String name, MethodType type)
                throws ReflectiveOperationException {
            return findVirtual(self, receiver.getClass(), name, type).bindTo(receiver);
        }

        static MethodHandle findGetter(MethodHandles.Lookup self, Class<?> holder, String name, Class<?> type)
                throws ReflectiveOperationException {
            return Linker.field(Linker.GET, holder, name, type);
        }

        static MethodHandle findSetter(MethodHandles.Lookup self, Class<?> holder, String name, Class<?> type)
                throws ReflectiveOperationException {
            return Linker.field(Linker.PUT, holder, name, type);
        }

        static MethodHandle findStaticGetter(MethodHandles.Lookup self, Class<?> holder, String name, Class<?> type)
                throws ReflectiveOperationException {
            return Linker.field(Linker.GET_STATIC, holder, name, type);
        }

        static MethodHandle findStaticSetter(MethodHandles.Lookup self, Class<?> holder, String name, Class<?> type)
                throws ReflectiveOperationException {
            return Linker.field(Linker.PUT_STATIC, holder, name, type);
        }

        static MethodHandle unreflectGetter(MethodHandles.Lookup self, Field field) {
            return Linker.accessor(field, field.getDeclaringClass(), false);
        }

        static MethodHandle unreflectSetter(MethodHandles.Lookup self, Field field) {
            return Linker.accessor(field, field.getDeclaringClass(), true);
        }

        static MethodHandle unreflect(MethodHandles.Lookup self, Method method) throws ReflectiveOperationException {
            int kind = Modifier.isStatic(method.getModifiers()) ? Linker.STATIC : Linker.VIRTUAL;
            return Linker.method(kind, method.getDeclaringClass(), method.getName(), typeOf(method));
        }

        static MethodHandle unreflectSpecial(MethodHandles.Lookup self, Method method, Class<?> caller)
                throws ReflectiveOperationException {
            return findSpecial(self, method.getDeclaringClass(), method.getName(), typeOf(method), caller);
        }

        static MethodHandle unreflectConstructor(MethodHandles.Lookup self, Constructor<?> constructor)
                throws ReflectiveOperationException {
            return findConstructor(self, constructor.getDeclaringClass(),
                    MethodType.methodType(void.class, constructor.getParameterTypes()));
        }

        private static MethodType typeOf(Method method) {
            return MethodType.methodType(method.getReturnType(), method.getParameterTypes());
        }

        private static MethodHandle special(MethodHandle handle, Class<?> caller) {
            return handle.asType(handle.type().changeParameterType(0, caller));
        }
    }

    private static void require(boolean holds, MethodHandle one, MethodHandle other) {
        if (!holds) throw new IllegalArgumentException("types do not match: " + one.type() + " and " + other.type());
    }

    static MethodHandle identity(Class<?> type) {
        return MethodHandle.of(MethodType.methodType(type, type), arguments -> arguments[0]);
    }

    static MethodHandle empty(MethodType type) {
        return MethodHandle.of(type, arguments -> Types.zero(type.returnType()));
    }

    static MethodHandle zero(Class<?> type) {
        return empty(MethodType.methodType(type));
    }

    static MethodHandle constant(Class<?> type, Object value) {
        return insertArguments(identity(type), 0, new Object[] {value});
    }

    static MethodHandle dropReturn(MethodHandle target) {
        return target.asFixedArity().asType(target.type().changeReturnType(void.class));
    }

    static MethodHandle invoker(MethodType type) {
        return invoker(type, false);
    }

    static MethodHandle exactInvoker(MethodType type) {
        return invoker(type, true);
    }

    static MethodHandle arrayLength(Class<?> array) {
        return MethodHandle.of(MethodType.methodType(int.class, array), arguments -> Array.getLength(arguments[0]));
    }

    private static MethodHandle invoker(MethodType type, boolean isExact) {
        String descriptor = type.toMethodDescriptorString().intern();
        return MethodHandle.of(type.insertParameterTypes(0, MethodHandle.class),
                arguments
                -> Linker.call((MethodHandle) arguments[0], descriptor, isExact,
                        Arrays.copyOfRange(arguments, 1, arguments.length)));
    }

    static MethodHandle arrayConstructor(Class<?> array) {
        return MethodHandle.of(MethodType.methodType(array, int.class),
                arguments -> Array.newInstance(array.getComponentType(), (Integer) arguments[0]));
    }

    static MethodHandle arrayElementGetter(Class<?> array) {
        return MethodHandle.of(MethodType.methodType(array.getComponentType(), array, int.class),
                arguments -> Array.get(arguments[0], (Integer) arguments[1]));
    }

    static MethodHandle arrayElementSetter(Class<?> array) {
        return MethodHandle.of(
                MethodType.methodType(void.class, array, int.class, array.getComponentType()), arguments -> {
                    if (arguments[0] instanceof Object[] objects)
                        objects[(Integer) arguments[1]] = arguments[2];
                    else
                        Array.set(arguments[0], (Integer) arguments[1], arguments[2]);
                    return null;
                });
    }

    static MethodHandle throwException(Class<?> result, Class<?> thrown) {
        return MethodHandle.of(MethodType.methodType(result, thrown), arguments -> { throw(Throwable) arguments[0]; });
    }

    static MethodHandle insertArguments(MethodHandle target, int at, Object[] values) {
        if (at < 0 || at + values.length > target.type().parameterCount())
            throw new IllegalArgumentException("too many values to insert");
        Object[] bound = new Object[values.length];
        for (int i = 0; i < bound.length; i++)
            bound[i] = MethodHandle.convert(values[i], target.type().parameterType(at + i));
        return MethodHandle.of(target.type().dropParameterTypes(at, at + bound.length),
                arguments -> target.body.call(MethodHandle.splice(arguments, at, 0, bound)));
    }

    static MethodHandle dropArguments(MethodHandle target, int at, Class<?>[] types) {
        return dropArguments(target, at, List.of(types));
    }

    static MethodHandle dropArguments(MethodHandle target, int at, List<Class<?>> types) {
        int count = types.size();
        return MethodHandle.of(target.type().insertParameterTypes(at, types),
                arguments -> target.body.call(MethodHandle.splice(arguments, at, count, new Object[0])));
    }

    static MethodHandle permuteArguments(MethodHandle target, MethodType type, int[] given) {
        int[] order = given.clone();
        boolean fits =
                order.length == target.type().parameterCount() && type.returnType() == target.type().returnType();
        for (int i = 0; fits && i < order.length; i++)
            fits = type.parameterType(order[i]) == target.type().parameterType(i);
        if (!fits) throw new IllegalArgumentException("bad reorder array: " + Arrays.toString(order));
        return MethodHandle.of(type, arguments -> {
            Object[] permuted = new Object[order.length];
            for (int i = 0; i < order.length; i++) permuted[i] = arguments[order[i]];
            return target.body.call(permuted);
        });
    }

    static MethodHandle filterArguments(MethodHandle target, int at, MethodHandle[] filters) {
        // The outermost runs first, and they run from left to right.
        for (int i = filters.length - 1; i >= 0; i--) {
            if (filters[i] == null) continue;
            require(filters[i].type().parameterCount() == 1, target, filters[i]);
            target = collectArguments(target, at + i, filters[i]);
        }
        return target;
    }

    static MethodHandle filterReturnValue(MethodHandle target, MethodHandle filter) {
        require(filter.type().parameterCount() == given(target), target, filter);
        return collectArguments(filter, 0, target);
    }

    static MethodHandle collectArguments(MethodHandle target, int at, MethodHandle filter) {
        return feed(target, at, filter, true);
    }

    static MethodHandle foldArguments(MethodHandle target, int at, MethodHandle combiner) {
        return feed(target, at, combiner, false);
    }

    /** How many values it returns. */
    private static int given(MethodHandle handle) {
        return handle.type().returnType() == void.class ? 0 : 1;
    }

    /**
     * Passes the target what {@code first} makes of the arguments from {@code at} on, and unless it consumes them,
     * those too.
     */
    private static MethodHandle feed(MethodHandle target, int at, MethodHandle first, boolean consumes) {
        int given = given(first), taken = first.type().parameterCount();
        require(given == 0 || target.type().parameterType(at) == first.type().returnType(), target, first);
        MethodType type = target.type().dropParameterTypes(at, at + given);
        if (consumes) type = type.insertParameterTypes(at, first.type().parameterList());
        require(type.parameterList().subList(at, at + taken).equals(first.type().parameterList()), target, first);
        return MethodHandle.of(type, arguments -> {
            Object[] made = {first.body.call(Arrays.copyOfRange(arguments, at, at + taken))};
            return target.body.call(
                    MethodHandle.splice(arguments, at, consumes ? taken : 0, Arrays.copyOf(made, given)));
        });
    }

    static MethodHandle guardWithTest(MethodHandle test, MethodHandle then, MethodHandle otherwise) {
        require(then.type().equals(otherwise.type()) && test.type().returnType() == boolean.class, then, otherwise);
        return MethodHandle.of(
                then.type(), arguments -> ((Boolean) leading(test, arguments) ? then : otherwise).body.call(arguments));
    }

    static MethodHandle catchException(MethodHandle target, Class<?> caught, MethodHandle handler) {
        require(target.type().returnType() == handler.type().returnType(), target, handler);
        return MethodHandle.of(target.type(), arguments -> {
            try {
                return target.body.call(arguments);
            } catch (Throwable thrown) {
                if (!caught.isInstance(thrown)) throw thrown;
                return leading(handler, MethodHandle.splice(arguments, 0, 0, new Object[] {thrown}));
            }
        });
    }

    private static Object leading(MethodHandle handle, Object[] arguments) throws Throwable {
        return handle.body.call(Arrays.copyOf(arguments, handle.type().parameterCount()));
    }
}
