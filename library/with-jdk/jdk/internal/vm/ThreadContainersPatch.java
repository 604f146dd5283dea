package jdk.internal.vm;

import jfence.internal.Any;

final class ThreadContainersPatch {
    static void initialiseClass() {}

    static Object registerContainer(Any container) {
        return null;
    }

    static void deregisterContainer(Object key) {}
}
