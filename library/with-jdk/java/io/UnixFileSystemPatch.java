package java.io;

import jfence.internal.Any;
import jfence.internal.Resources;
import jfence.internal.Support;

final class UnixFileSystemPatch {
    private static final int EXISTS = 1, REGULAR = 2, DIRECTORY = 4;

    static void initIDs() {}

    static int getBooleanAttributes0(Any self, File file) {
        if (file.getPath().equals("/tmp")) return EXISTS | DIRECTORY;
        return Resources.file(file.getPath()) == null ? 0 : EXISTS | REGULAR;
    }

    static boolean createDirectory(Any self, File file) {
        if (getBooleanAttributes0(self, file) != 0) return false;
        throw Support.unsupported("making a folder, such as " + file);
    }
}
