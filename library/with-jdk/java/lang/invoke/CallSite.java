package java.lang.invoke;

import java.util.Objects;
import jdk.internal.misc.Unsafe;
import jfence.internal.Vm;

/** Holds the target of an {@code invokedynamic}. */
public abstract class CallSite {
    MethodHandle target;

    CallSite(MethodHandle target) {
        this.target = Objects.requireNonNull(target);
    }

    CallSite(MethodType type) {
        this(MethodHandle.of(type, arguments -> { throw new IllegalStateException("uninitialized call site"); }));
    }

    public abstract MethodHandle getTarget();

    public MethodType type() {
        return target.type();
    }

    final MethodHandle makeDynamicInvoker() {
        return MethodHandle.of(type(), arguments -> getTarget().body.call(arguments));
    }

    final void setTargetNormal(MethodHandle next) {
        target = checked(next);
    }

    final void setTargetVolatile(MethodHandle next) {
        Unsafe.getUnsafe().putReferenceVolatile(this, offset(), checked(next));
    }

    final MethodHandle getTargetVolatile() {
        return (MethodHandle) Unsafe.getUnsafe().getReferenceVolatile(this, offset());
    }

    private static long offset() {
        return Vm.fieldOffset(CallSite.class, "target");
    }

    private MethodHandle checked(MethodHandle next) {
        if (!next.type().equals(type())) throw new WrongMethodTypeException(next + " should be of type " + type());
        return next;
    }
}
