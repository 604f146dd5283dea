package sun.nio.fs;

/** Paths can be made and taken apart, though no file can be opened. */
final class UnixNativeDispatcherPatch {
    static void initialiseClass() {}

    static byte[] getcwd() {
        return System.getProperty("user.dir").getBytes();
    }
}
