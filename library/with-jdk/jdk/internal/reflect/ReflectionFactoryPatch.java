package jdk.internal.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.ConstructorPatch;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.MethodPatch;
import jfence.internal.Accessors;

final class ReflectionFactoryPatch {
    static FieldAccessor newFieldAccessor(ReflectionFactory self, Field field, boolean override) {
        return new Accessors.OfField(field, override);
    }

    static MethodAccessor newMethodAccessor(ReflectionFactory self, Method method) {
        return new Accessors.OfCall(method, MethodPatch.member(method));
    }

    static MethodAccessor newMethodAccessor(ReflectionFactory self, Method method, boolean isCallerSensitive) {
        return newMethodAccessor(self, method);
    }

    static ConstructorAccessor newConstructorAccessor(ReflectionFactory self, Constructor<?> constructor) {
        return new Accessors.OfCall(constructor, ConstructorPatch.member(constructor));
    }
}
