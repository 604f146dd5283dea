package java.lang;

import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import jfence.internal.Vm;

/** What a builder of threads has been told. Its factory is a copy, which threads may share. */
abstract class ThreadPlan<B> implements Cloneable {
    private String name;
    /** The number after the name, or null. */
    private AtomicLong next;
    private Thread.UncaughtExceptionHandler handler;
    boolean inheritsLocals = true;

    public B name(String name) {
        this.name = Objects.requireNonNull(name);
        next = null;
        return (B) this;
    }

    public B name(String prefix, long start) {
        if (start < 0) throw new IllegalArgumentException("'start' is negative");
        name = Objects.requireNonNull(prefix);
        next = new AtomicLong(start);
        return (B) this;
    }

    public B inheritInheritableThreadLocals(boolean inherit) {
        inheritsLocals = inherit;
        return (B) this;
    }

    public B uncaughtExceptionHandler(Thread.UncaughtExceptionHandler handler) {
        this.handler = Objects.requireNonNull(handler);
        return (B) this;
    }

    abstract Thread make(Runnable task, String name);

    public Thread unstarted(Runnable task) {
        Thread thread = make(Objects.requireNonNull(task), next == null ? name : name + next.getAndIncrement());
        if (handler != null) thread.setUncaughtExceptionHandler(handler);
        return thread;
    }

    public Thread start(Runnable task) {
        Thread thread = unstarted(task);
        thread.start();
        return thread;
    }

    public ThreadFactory factory() {
        ThreadPlan<?> copy = (ThreadPlan<?>) Vm.copy(this);
        if (next != null) copy.next = new AtomicLong(next.get());
        return copy::unstarted;
    }

    static final class Platform extends ThreadPlan<Thread.Builder.OfPlatform> implements Thread.Builder.OfPlatform {
        private ThreadGroup group;
        private Boolean daemon;
        private int priority;
        private long stackSize;

        public Thread.Builder.OfPlatform group(ThreadGroup group) {
            this.group = Objects.requireNonNull(group);
            return this;
        }

        public Thread.Builder.OfPlatform daemon(boolean on) {
            daemon = on;
            return this;
        }

        public Thread.Builder.OfPlatform priority(int priority) {
            if (priority < Thread.MIN_PRIORITY || priority > Thread.MAX_PRIORITY) throw new IllegalArgumentException();
            this.priority = priority;
            return this;
        }

        public Thread.Builder.OfPlatform stackSize(long bytes) {
            if (bytes < 0) throw new IllegalArgumentException();
            stackSize = bytes;
            return this;
        }

        Thread make(Runnable task, String name) {
            Thread thread = new Thread(task, name, group, stackSize, inheritsLocals, false);
            if (daemon != null) thread.setDaemon(daemon);
            if (priority != 0) thread.setPriority(priority);
            return thread;
        }
    }

    static final class Virtual extends ThreadPlan<Thread.Builder.OfVirtual> implements Thread.Builder.OfVirtual {
        /** Linux lets a process have 65,530 mappings, and a thread takes four. */
        private static final int MOST_THREADS = 12_000;
        private static final int PATIENCE_MILLIS = 60_000;
        private static final ThreadGroup GROUP = new ThreadGroup(ThreadGroup.MAIN, "VirtualThreads");

        Thread make(Runnable task, String name) {
            return new Thread(task, name == null ? "" : name, GROUP, 0, inheritsLocals, true);
        }

        /** A program may start far more than can be alive at once, provided that they end by themselves. */
        static void awaitRoom() {
            boolean interrupted = false;
            for (int waited = 0; Vm.liveThreads() >= MOST_THREADS; waited += 10) {
                if (waited == PATIENCE_MILLIS)
                    throw new OutOfMemoryError("jfence can have only " + MOST_THREADS + " virtual threads at once");
                interrupted |= Vm.sleep(10_000_000) == Vm.INTERRUPTED;
            }
            if (interrupted) Vm.interrupt(Vm.currentThread());
        }
    }
}
