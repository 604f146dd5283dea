package java.lang;

import java.io.InputStream;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.Enumeration;
import java.util.concurrent.ConcurrentHashMap;
import jfence.internal.Resources;
import jfence.internal.Support;
import jfence.internal.Types;
import jfence.internal.Vm;

/** Looks classes and resources up. All of a program's classes belong to one loader, and none defines more. */
public abstract class ClassLoader {
    private final String name;
    private final ClassLoader parent;
    /** For the JDK's {@code ClassLoaderValue}. */
    final ConcurrentHashMap<?, ?> values = new ConcurrentHashMap<>();

    private static final class Builtin extends ClassLoader {
        static final ClassLoader PLATFORM = new Builtin("platform", null), SYSTEM = new Builtin("app", PLATFORM);

        Builtin(String name, ClassLoader parent) {
            super(name, parent);
        }

        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> type = this == SYSTEM ? Types.named(name) : findBootstrapClassOrNull(name);
            if (type == null || type.isArray()) throw new ClassNotFoundException(name);
            return type;
        }

        public URL getResource(String name) {
            return Resources.first(name);
        }

        public Enumeration<URL> getResources(String name) {
            return Collections.enumeration(Resources.all(name));
        }

        public InputStream getResourceAsStream(String name) {
            return Resources.open(name);
        }
    }

    protected ClassLoader() {
        this(null, getSystemClassLoader());
    }

    protected ClassLoader(ClassLoader parent) {
        this(null, parent);
    }

    protected ClassLoader(String name, ClassLoader parent) {
        this.name = name;
        this.parent = parent;
    }

    public static ClassLoader getSystemClassLoader() {
        return Builtin.SYSTEM;
    }

    public static ClassLoader getPlatformClassLoader() {
        return Builtin.PLATFORM;
    }

    protected static boolean registerAsParallelCapable() {
        return true;
    }

    public String getName() {
        return name;
    }

    public final ClassLoader getParent() {
        return parent;
    }

    public final Module getUnnamedModule() {
        return Module.UNNAMED;
    }

    protected Object getClassLoadingLock(String name) {
        return this;
    }

    protected final Class<?> findLoadedClass(String name) {
        return null;
    }

    public Class<?> loadClass(String name) throws ClassNotFoundException {
        return loadClass(name, false);
    }

    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        try {
            return (parent != null ? parent : Builtin.PLATFORM).loadClass(name, false);
        } catch (ClassNotFoundException e) {
            return findClass(name);
        }
    }

    protected Class<?> findClass(String name) throws ClassNotFoundException {
        throw new ClassNotFoundException(name);
    }

    public static Class<?> findBootstrapClassOrNull(String name) {
        Class<?> type = Types.named(name);
        return type != null && Vm.isPlatform(type) ? type : null;
    }

    protected final Class<?> defineClass(String name, byte[] bytes, int start, int count, ProtectionDomain domain) {
        throw Support.unsupported("defining a class as the program runs");
    }

    /** The assertions of {@code -ea} are fixed when the program starts. */
    public void setDefaultAssertionStatus(boolean enabled) {
        throw Support.unsupported("changing which assertions are enabled");
    }
}
