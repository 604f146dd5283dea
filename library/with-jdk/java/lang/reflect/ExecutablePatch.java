package java.lang.reflect;

import java.lang.annotation.Annotation;
import java.util.Map;
import jfence.internal.Annotations;

final class ExecutablePatch {
    static Parameter[] getParameters0(Executable self) {
        return null;
    }

    static byte[] getTypeAnnotationBytes0(Executable self) {
        return null;
    }

    static Map<Class<? extends Annotation>, Annotation> declaredAnnotations(Executable self) {
        int member = self instanceof Method method ? MethodPatch.member(method)
                                                   : ConstructorPatch.member((Constructor<?>) self);
        return Annotations.declared(self.getDeclaringClass(), member);
    }
}
