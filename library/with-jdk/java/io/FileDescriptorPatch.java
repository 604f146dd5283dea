package java.io;

final class FileDescriptorPatch {
    static void initIDs() {}

    static long getHandle(int number) {
        return -1;
    }

    static boolean getAppend(int number) {
        return false;
    }
}
