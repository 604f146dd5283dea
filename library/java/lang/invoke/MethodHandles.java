package java.lang.invoke;

import jfence.internal.Flags;
import jfence.internal.Vm;

/** Makes variable handles. Method handles are not part of the library. */
public class MethodHandles {
    private MethodHandles() {}

    public static Lookup lookup() {
        return new Lookup();
    }

    public static Lookup publicLookup() {
        return new Lookup();
    }

    public static Lookup privateLookupIn(Class<?> target, Lookup caller) throws IllegalAccessException {
        if (target == null || caller == null) throw new NullPointerException();
        return caller;
    }

    public static VarHandle arrayElementVarHandle(Class<?> arrayClass) throws IllegalArgumentException {
        if (arrayClass == null) throw new NullPointerException();
        Class<?> element = Vm.componentType(arrayClass);
        if (element == null) throw new IllegalArgumentException("not an array: " + arrayClass);
        return new VarHandle(arrayClass, null, element, 2, 0, false);
    }

    /** Finds fields by name. It does not know its caller, so it may reach private ones. */
    public static final class Lookup {
        /** Known only beside a JDK. */
        Class<?> lookupClass;

        Lookup() {}

        public Lookup in(Class<?> type) {
            if (type == null) throw new NullPointerException();
            return this;
        }

        public VarHandle findVarHandle(Class<?> receiver, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return find(receiver, name, type, false);
        }

        public VarHandle findStaticVarHandle(Class<?> holder, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return find(holder, name, type, true);
        }

        private static VarHandle find(Class<?> start, String name, Class<?> type, boolean isStatic)
                throws NoSuchFieldException, IllegalAccessException {
            if (start == null || name == null || type == null) throw new NullPointerException();
            for (Class<?> holder = start; holder != null; holder = Vm.superclass(holder)) {
                int flags = Vm.fieldFlags(holder, name);
                if (flags == -1 || Vm.fieldType(holder, name) != type) continue;
                if (((flags & Flags.STATIC) != 0) != isStatic)
                    throw new IllegalAccessException(noSuchField(start, name, type, isStatic));
                return new VarHandle(isStatic ? holder : start, name, type, isStatic ? 0 : 1,
                        Vm.fieldOffset(holder, name), (flags & Flags.FINAL) != 0);
            }
            throw new NoSuchFieldException(noSuchField(start, name, type, isStatic));
        }

        private static String noSuchField(Class<?> holder, String name, Class<?> type, boolean isStatic) {
            return "no such field: " + holder.getName() + "." + name + "/" + type.getName()
                    + (isStatic ? "/getStatic" : "/getField");
        }
    }
}
