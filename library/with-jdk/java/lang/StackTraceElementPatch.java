package java.lang;

/** Frames are shown with no module or loader. */
final class StackTraceElementPatch {
    static String getModuleName(StackTraceElement self) {
        return null;
    }

    static String getModuleVersion(StackTraceElement self) {
        return null;
    }

    static String getClassLoaderName(StackTraceElement self) {
        return null;
    }
}
