package jdk.internal.misc;

import java.util.Map;
import jfence.internal.Vm;

/** The machine has booted before any of the JDK's code runs. */
final class VMPatch {
    static void initialize() {}

    static int initLevel() {
        return 4;
    }

    static boolean isBooted() {
        return true;
    }

    static boolean isModuleSystemInited() {
        return true;
    }

    static boolean isJavaLangInvokeInited() {
        return true;
    }

    static boolean isShutdown() {
        return false;
    }

    static long maxDirectMemory() {
        return Long.MAX_VALUE;
    }

    static boolean isDirectMemoryPageAligned() {
        return false;
    }

    static String getSavedProperty(String key) {
        return System.getProperty(key);
    }

    static Map<String, String> getSavedProperties() {
        return Map.of();
    }

    static String[] getRuntimeArguments() {
        return new String[0];
    }

    static ClassLoader latestUserDefinedLoader0() {
        return ClassLoader.getSystemClassLoader();
    }

    static long getNanoTimeAdjustment(long seconds) {
        long millis = Vm.currentTimeMillis();
        return Math.abs(millis / 1000 - seconds) >= 1L << 32 ? -1 : (millis - seconds * 1000) * 1_000_000;
    }
}
