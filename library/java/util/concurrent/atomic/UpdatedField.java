package java.util.concurrent.atomic;

import java.lang.invoke.VarHandle;
import java.util.Objects;
import jfence.internal.Flags;
import jfence.internal.Handles;
import jfence.internal.Vm;

/** Finds the field of a field updater. */
final class UpdatedField {
    private UpdatedField() {}

    static VarHandle find(Class<?> holder, String name, Class<?> type) {
        int flags = Vm.fieldFlags(Objects.requireNonNull(holder), Objects.requireNonNull(name));
        if (flags == -1) throw new RuntimeException(new NoSuchFieldException(name));
        if (Vm.fieldType(holder, name) != type) {
            if (!type.isPrimitive()) throw new ClassCastException();
            throw new IllegalArgumentException(type == int.class ? "Must be integer type" : "Must be long type");
        }
        if ((flags & Flags.VOLATILE) == 0) throw new IllegalArgumentException("Must be volatile type");
        if ((flags & Flags.STATIC) != 0) throw new IllegalArgumentException();
        return Handles.field(holder, name, type);
    }
}
