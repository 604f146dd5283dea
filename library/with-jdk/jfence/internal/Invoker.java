package jfence.internal;

/** Calls one method or constructor. The arguments are of exactly the parameters' types, or their boxes. */
public interface Invoker {
    Object invoke(Object receiver, Object[] arguments) throws Throwable;

    static Invoker of(Class<?> holder, int member, boolean exact) {
        return (Invoker) Vm.allocate(Vm.invoker(holder, member, exact));
    }
}
