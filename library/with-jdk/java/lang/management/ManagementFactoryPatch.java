package java.lang.management;

import java.util.List;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;

final class ManagementFactoryPatch {
    private static final class Server { static final MBeanServer VALUE = MBeanServerFactory.createMBeanServer(); }

    /** Libraries ask it for the JVM's options. */
    static RuntimeMXBean getRuntimeMXBean() {
        return new OfRuntime();
    }

    private static final class OfRuntime implements RuntimeMXBean {
        public List<String> getInputArguments() {
            return List.of();
        }

        public String getVmName() {
            return System.getProperty("java.vm.name");
        }

        public String getVmVendor() {
            return System.getProperty("java.vm.vendor");
        }

        public String getVmVersion() {
            return System.getProperty("java.version");
        }

        public String getSpecVersion() {
            return System.getProperty("java.specification.version");
        }
    }

    /** Libraries register their own beans with it. It has none of the platform's. */
    static MBeanServer getPlatformMBeanServer() {
        return Server.VALUE;
    }
}
