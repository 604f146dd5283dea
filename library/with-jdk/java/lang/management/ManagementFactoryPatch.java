package java.lang.management;

import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;

final class ManagementFactoryPatch {
    private static final class Server { static final MBeanServer VALUE = MBeanServerFactory.createMBeanServer(); }

    /** Libraries register their own beans with it. It has none of the platform's. */
    static MBeanServer getPlatformMBeanServer() {
        return Server.VALUE;
    }
}
