package java.lang.reflect;

import java.util.Objects;
import jfence.internal.Invoker;
import jfence.internal.Support;
import jfence.internal.Types;
import jfence.internal.Vm;

final class ProxyPatch {
    static void initialiseClass() {}

    static Class<?> getProxyClass(ClassLoader loader, Class<?>[] interfaces) {
        StringBuilder list = new StringBuilder();
        for (Class<?> type : interfaces) {
            if (!type.isInterface()) throw new IllegalArgumentException(type.getName() + " is not an interface");
            if (!Vm.describe(type, Vm.ITSELF, Vm.PERMITTED).isEmpty())
                throw new IllegalArgumentException(type.getName() + " is a sealed interface");
            list.append(Types.descriptor(type));
        }
        Class<?> made = Vm.proxyClass(list.toString());
        if (made == null) throw Support.unsupported("a proxy that the program's own code does not ask Proxy for");
        return made;
    }

    static Object newProxyInstance(ClassLoader loader, Class<?>[] interfaces, InvocationHandler handler)
            throws Throwable {
        Class<?> type = getProxyClass(loader, interfaces);
        return Invoker.of(type, 0, true).invoke(null, new Object[] {Objects.requireNonNull(handler)});
    }

    static boolean isProxyClass(Class<?> type) {
        return type.getSuperclass() == (Object) Proxy.class && type.isSynthetic();
    }

    static Object invokeDefault(Object proxy, Method method, Object[] arguments, Class<?> caller) throws Throwable {
        return Invoker.of(method.getDeclaringClass(), MethodPatch.member(method), true).invoke(proxy, arguments);
    }

    /** Each method of a proxy class calls this. */
    static Object dispatch(Proxy proxy, Class<?> holder, int member, Object[] arguments) throws Throwable {
        Method method = MethodPatch.of(holder, member).copy();
        try {
            return proxy.h.invoke(proxy, method, arguments.length == 0 ? null : arguments);
        } catch (RuntimeException | Error thrown) {
            throw thrown;
        } catch (Throwable thrown) {
            for (Class<?> declared : method.getExceptionTypes()) {
                if (declared.isInstance(thrown)) throw thrown;
            }
            throw new UndeclaredThrowableException(thrown);
        }
    }
}
