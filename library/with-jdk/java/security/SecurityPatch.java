package java.security;

import java.io.IOException;
import jfence.internal.Vm;

final class SecurityPatch {
    static final class SecPropLoaderPatch {
        static void loadMaster() throws IOException {
            Security.props.load(new java.io.FileInputStream(Vm.property("java.home") + "/conf/security/java.security"));
        }
    }
}
