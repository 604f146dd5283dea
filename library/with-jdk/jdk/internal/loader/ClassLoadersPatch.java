package jdk.internal.loader;

final class ClassLoadersPatch {
    static void initialiseClass() {}

    static ClassLoader appClassLoader() {
        return ClassLoader.getSystemClassLoader();
    }

    static ClassLoader platformClassLoader() {
        return ClassLoader.getPlatformClassLoader();
    }
}
