package jfence.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Makes the library's own variable handles, whose fields are known to exist. */
public final class Handles {
    private Handles() {}

    public static VarHandle field(Class<?> holder, String name, Class<?> type) {
        try {
            return MethodHandles.lookup().findVarHandle(holder, name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }
}
