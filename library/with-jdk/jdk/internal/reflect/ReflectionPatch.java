package jdk.internal.reflect;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Set;
import jfence.internal.Vm;

final class ReflectionPatch {
    /** No member is kept from reflection. */
    static void initialiseClass() {}

    static void registerFieldsToFilter(Class<?> holder, Set<String> names) {}

    static void registerMethodsToFilter(Class<?> holder, Set<String> names) {}

    static void ensureNativeAccess(Class<?> caller) {}

    static boolean isCallerSensitive(Method method) {
        return false;
    }

    static boolean areNestMates(Class<?> one, Class<?> other) {
        return ClassPatch.getNestHost0(one) == ClassPatch.getNestHost0(other);
    }

    /** A protected member class is public in its class file. */
    static int getClassAccessFlags(Class<?> type) {
        return type.getModifiers() | (Modifier.isProtected(type.getModifiers()) ? Modifier.PUBLIC : 0);
    }

    /** Above this method are its caller, and perhaps reflective calls of that. */
    static Class<?> getCallerClass() {
        int depth = 2;
        while (Vm.callerClass(depth) == Method.class) depth++;
        return Vm.callerClass(depth);
    }
}
