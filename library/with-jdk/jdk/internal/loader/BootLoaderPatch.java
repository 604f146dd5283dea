package jdk.internal.loader;

import java.io.InputStream;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.concurrent.ConcurrentHashMap;
import jfence.internal.Resources;

final class BootLoaderPatch {
    private static final ConcurrentHashMap<?, ?> VALUES = new ConcurrentHashMap<>();

    static void initialiseClass() {}

    static void loadLibrary(String name) {}

    static boolean hasClassPath() {
        return false;
    }

    static Module getUnnamedModule() {
        return ClassLoader.getSystemClassLoader().getUnnamedModule();
    }

    static ConcurrentHashMap<?, ?> getClassLoaderValueMap() {
        return VALUES;
    }

    static Class<?> loadClassOrNull(String name) {
        return ClassLoader.findBootstrapClassOrNull(name);
    }

    static Class<?> loadClass(Module module, String name) {
        return loadClassOrNull(name);
    }

    static InputStream findResourceAsStream(String module, String name) {
        return Resources.open(name);
    }

    static URL findResource(String module, String name) {
        return Resources.first(name);
    }

    static URL findResource(String name) {
        return null;
    }

    static Enumeration<URL> findResources(String name) {
        return Collections.emptyEnumeration();
    }
}
