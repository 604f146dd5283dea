package java.lang.reflect;

import jfence.internal.Vm;

public final class RecordComponentPatch {
    public static RecordComponent of(Method accessor) {
        RecordComponent component = new RecordComponent();
        component.clazz = accessor.getDeclaringClass();
        component.name = accessor.getName();
        component.type = accessor.getReturnType();
        component.accessor = accessor;
        component.signature =
                Vm.describe(component.clazz, Vm.findMember(component.clazz, component.name, 0), Vm.SIGNATURE);
        return component;
    }
}
