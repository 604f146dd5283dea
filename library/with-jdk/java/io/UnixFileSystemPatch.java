package java.io;

import jfence.internal.Any;
import jfence.internal.Support;
import jfence.internal.Vm;

final class UnixFileSystemPatch {
    static void initIDs() {}

    /** Only the JDK's own data files can be asked about. 3 is a regular file that exists. */
    static int getBooleanAttributes0(Any self, File file) {
        if (!file.getPath().startsWith(Vm.property("java.home"))) throw Support.unsupported("files, such as " + file);
        return Vm.jdkFile(file.getPath()) == null ? 0 : 3;
    }
}
