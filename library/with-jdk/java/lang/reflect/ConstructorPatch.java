package java.lang.reflect;

import jfence.internal.Types;
import jfence.internal.Vm;

/** A constructor's slot is its number among its class's members. */
public final class ConstructorPatch {
    public static <T> Constructor<T> of(Class<T> holder, int member) {
        return new Constructor<T>(holder, Types.parameters(Vm.describe(holder, member, Vm.DESCRIPTOR)),
                Types.list(Vm.describe(holder, member, Vm.EXCEPTIONS)), Vm.memberFlags(holder, member), member,
                Vm.describe(holder, member, Vm.SIGNATURE), null, null);
    }

    public static int member(Constructor<?> constructor) {
        return constructor.slot;
    }
}
