package java.util.logging;

import jfence.internal.Vm;

final class LogManagerPatch {
    static String getConfigurationFileName(LogManager self) {
        return System.getProperty(
                "java.util.logging.config.file", Vm.property("java.home") + "/conf/logging.properties");
    }
}
