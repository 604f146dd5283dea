package java.lang;

final class ThreadPatch {
    /** The JDK's concurrent classes find these by name. */
    volatile Object parkBlocker;
    long threadLocalRandomSeed;
    int threadLocalRandomProbe, threadLocalRandomSecondarySeed;
    /** They find these too, and only write them or never use them. */
    Object threadLocals, inheritableThreadLocals, inheritedAccessControlContext;
    long tid;

    static ClassLoader getContextClassLoader(Thread self) {
        Object loader = self.contextClassLoader;
        return loader == null            ? ClassLoader.getSystemClassLoader()
                : loader == Thread.class ? null
                                         : (ClassLoader) loader;
    }

    /** Null in the field is the system's loader, which need not be made yet, so another object stands for none. */
    static void setContextClassLoader(Thread self, ClassLoader loader) {
        self.contextClassLoader = loader == null ? Thread.class : loader;
    }

    static void checkAccess(Thread self) {}
}
