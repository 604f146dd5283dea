package java.lang.reflect;

import jfence.internal.Annotations;
import jfence.internal.Types;
import jfence.internal.Vm;

/** A method's slot is its number among its class's members. */
public final class MethodPatch {
    public static Method of(Class<?> holder, int member) {
        String descriptor = Vm.describe(holder, member, Vm.DESCRIPTOR);
        return new Method(holder, Vm.describe(holder, member, Vm.NAME), Types.parameters(descriptor),
                Types.result(descriptor), Types.list(Vm.describe(holder, member, Vm.EXCEPTIONS)),
                Vm.memberFlags(holder, member), member, Vm.describe(holder, member, Vm.SIGNATURE), null, null, null);
    }

    public static int member(Method method) {
        return method.slot;
    }

    static Object getDefaultValue(Method self) {
        return Annotations.defaultValue(self.getDeclaringClass(), self.slot);
    }
}
