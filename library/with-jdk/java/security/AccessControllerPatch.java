package java.security;

/** There is never a security manager, so every action is permitted. */
final class AccessControllerPatch {
    static <T> T doPrivileged(PrivilegedAction<T> action) {
        return action.run();
    }

    static <T> T doPrivileged(PrivilegedAction<T> action, AccessControlContext context) {
        return action.run();
    }

    static <T> T doPrivileged(PrivilegedAction<T> action, AccessControlContext context, Permission[] limits) {
        return action.run();
    }

    static <T> T doPrivilegedWithCombiner(PrivilegedAction<T> action) {
        return action.run();
    }

    static AccessControlContext getContext() {
        return new AccessControlContext(new ProtectionDomain[0]);
    }

    static void checkPermission(Permission permission) {}

    static <T> T doPrivileged(PrivilegedExceptionAction<T> action) throws PrivilegedActionException {
        try {
            return action.run();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new PrivilegedActionException(e);
        }
    }

    static <T> T doPrivileged(PrivilegedExceptionAction<T> action, AccessControlContext context)
            throws PrivilegedActionException {
        return doPrivileged(action);
    }

    static <T> T doPrivileged(PrivilegedExceptionAction<T> action, AccessControlContext context, Permission[] limits)
            throws PrivilegedActionException {
        return doPrivileged(action);
    }
}
