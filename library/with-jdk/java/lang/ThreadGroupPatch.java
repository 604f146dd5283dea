package java.lang;

final class ThreadGroupPatch {
    static void checkAccess(ThreadGroup self) {}

    static int getMaxPriority(ThreadGroup self) {
        return Thread.MAX_PRIORITY;
    }

    static boolean isDaemon(ThreadGroup self) {
        return false;
    }

    static boolean isDestroyed(ThreadGroup self) {
        return false;
    }
}
