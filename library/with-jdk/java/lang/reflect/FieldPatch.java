package java.lang.reflect;

import java.lang.annotation.Annotation;
import java.util.Map;
import jfence.internal.Annotations;
import jfence.internal.Types;
import jfence.internal.Vm;

/** A field's slot is its number among its class's members. */
public final class FieldPatch {
    public static Field of(Class<?> holder, int member) {
        int flags = Vm.memberFlags(holder, member);
        boolean isTrusted = Modifier.isFinal(flags) && (Modifier.isStatic(flags) || holder.isRecord());
        return new Field(holder, Vm.describe(holder, member, Vm.NAME),
                Types.of(Vm.describe(holder, member, Vm.DESCRIPTOR)), flags, isTrusted, member,
                Vm.describe(holder, member, Vm.SIGNATURE), null);
    }

    static Map<Class<? extends Annotation>, Annotation> declaredAnnotations(Field self) {
        return Annotations.declared(self.getDeclaringClass(), self.slot);
    }

    static byte[] getTypeAnnotationBytes0(Field self) {
        return null;
    }
}
