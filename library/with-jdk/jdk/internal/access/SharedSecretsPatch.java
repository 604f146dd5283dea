package jdk.internal.access;

import jfence.internal.Vm;

/** A JVM sets these two as it boots. Neither object has any state. */
final class SharedSecretsPatch {
    static JavaLangAccess getJavaLangAccess() {
        return new KernelAccess();
    }

    static JavaLangReflectAccess getJavaLangReflectAccess() {
        return (JavaLangReflectAccess) Vm.allocate(java.lang.reflect.ReflectAccess.class);
    }

    static void setJavaLangReflectAccess(JavaLangReflectAccess access) {}
}
