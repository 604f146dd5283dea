package java.util.concurrent;

final class ExecutorsPatch {
    /** The JDK's executor is a container of threads, and the kernel has none. */
    static ExecutorService newThreadPerTaskExecutor(ThreadFactory factory) {
        return new ThreadForEachTask(factory);
    }
}
