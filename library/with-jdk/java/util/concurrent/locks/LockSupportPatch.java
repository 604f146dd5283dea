package java.util.concurrent.locks;

final class LockSupportPatch {
    static long getThreadId(Thread thread) {
        return thread.getId();
    }
}
