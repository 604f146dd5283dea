package sun.security.provider;

import jfence.internal.Any;

final class NativePRNGPatch {
    /** There is no device to read. */
    static Object initIO(Any variant) {
        return null;
    }
}
