package java.lang;

import java.time.Duration;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.ReadHolds;
import jfence.internal.Support;
import jfence.internal.Vm;

/** A thread of the operating system, even if it is virtual. Its life cycle and interrupt status are kept by the machine. */
public class Thread implements Runnable {
    public static final int MIN_PRIORITY = 1;
    public static final int NORM_PRIORITY = 5;
    public static final int MAX_PRIORITY = 10;

    public enum State { NEW, RUNNABLE, BLOCKED, WAITING, TIMED_WAITING, TERMINATED }

    @FunctionalInterface
    public interface UncaughtExceptionHandler {
        void uncaughtException(Thread thread, Throwable thrown);
    }

    public sealed interface Builder {
        Builder name(String name);
        Builder name(String prefix, long start);
        Builder inheritInheritableThreadLocals(boolean inherit);
        Builder uncaughtExceptionHandler(UncaughtExceptionHandler handler);
        Thread unstarted(Runnable task);
        Thread start(Runnable task);
        ThreadFactory factory();

        sealed interface OfPlatform extends Builder permits ThreadPlan.Platform {
            OfPlatform name(String name);
            OfPlatform name(String prefix, long start);
            OfPlatform inheritInheritableThreadLocals(boolean inherit);
            OfPlatform uncaughtExceptionHandler(UncaughtExceptionHandler handler);
            OfPlatform group(ThreadGroup group);
            OfPlatform daemon(boolean on);
            OfPlatform priority(int priority);
            OfPlatform stackSize(long bytes);

            default OfPlatform daemon() {
                return daemon(true);
            }
        }

        sealed interface OfVirtual extends Builder permits ThreadPlan.Virtual {
            OfVirtual name(String name);
            OfVirtual name(String prefix, long start);
            OfVirtual inheritInheritableThreadLocals(boolean inherit);
            OfVirtual uncaughtExceptionHandler(UncaughtExceptionHandler handler);
        }
    }

    private static int threadCount;
    private static int unnamedCount;
    private static volatile UncaughtExceptionHandler defaultHandler;

    private Runnable task;
    private long stackSize;
    private long id;
    /** Null stands for "Thread-" and the number, which few programs ask for. */
    private volatile String name;
    private int number;
    private int priority;
    private boolean daemon;
    private boolean virtual;
    private ThreadGroup group;
    private volatile UncaughtExceptionHandler handler;
    /** Touched only by this thread, once it has started. */
    ThreadLocalTable locals;
    /** Touched only by this thread. To name its type here would have every program parse {@code ScopedValue}. */
    Object scopedValues;
    /** Used only beside a JDK. */
    Object contextClassLoader;
    /** For {@code LockSupport}. */
    public Object jfenceBlocker;
    /** For {@code ReentrantReadWriteLock}. */
    public ReadHolds jfenceReadHolds;
    /** For {@code ThreadLocalRandom}. */
    public long jfenceSeed;

    public Thread() {
        setUp(null, true, null, true);
    }

    public Thread(Runnable task) {
        setUp(task, true, null, true);
    }

    public Thread(String name) {
        setUp(null, false, name, true);
    }

    public Thread(Runnable task, String name) {
        setUp(task, false, name, true);
    }

    public Thread(ThreadGroup group, Runnable task) {
        this(task);
        if (group != null) this.group = group;
    }

    public Thread(ThreadGroup group, String name) {
        this(group, null, name, 0);
    }

    public Thread(ThreadGroup group, Runnable task, String name) {
        this(group, task, name, 0);
    }

    public Thread(ThreadGroup group, Runnable task, String name, long stackSize) {
        this(task, name);
        if (group != null) this.group = group;
        this.stackSize = stackSize < 0 ? 0 : stackSize;
    }

    public Thread(ThreadGroup group, Runnable task, String name, long stackSize, boolean inheritsLocals) {
        this(group, task, name, stackSize);
        if (!inheritsLocals) locals = null;
    }

    /** For a builder. A platform thread with no name gets a number. */
    Thread(Runnable task, String name, ThreadGroup group, long stackSize, boolean inheritsLocals, boolean virtual) {
        setUp(task, name == null, name, inheritsLocals);
        if (group != null) this.group = group;
        this.stackSize = stackSize;
        this.virtual = virtual;
        if (virtual) {
            daemon = true;
            priority = NORM_PRIORITY;
        }
    }

    private Thread(long id) {
        this.id = id;
        name = "main";
        priority = NORM_PRIORITY;
    }

    /** For the machine. */
    public static Thread newMainThread() {
        return new Thread(1L);
    }

    public static Builder.OfPlatform ofPlatform() {
        return new ThreadPlan.Platform();
    }

    public static Builder.OfVirtual ofVirtual() {
        return new ThreadPlan.Virtual();
    }

    public static Thread startVirtualThread(Runnable task) {
        return ofVirtual().start(task);
    }

    public final boolean isVirtual() {
        return virtual;
    }

    private void setUp(Runnable task, boolean unnamed, String name, boolean inheritsLocals) {
        if (!unnamed) {
            if (name == null) throw new NullPointerException("name cannot be null");
            this.name = name;
        }
        Thread parent = Vm.currentThread();
        this.task = task;
        priority = parent.priority;
        daemon = parent.daemon;
        group = parent.group;
        contextClassLoader = parent.contextClassLoader;
        if (inheritsLocals && parent.locals != null) locals = parent.locals.inherited();
        synchronized (Thread.class) {
            id = 2 + threadCount++;
            if (unnamed) number = unnamedCount++;
        }
    }

    public synchronized void start() {
        if (Vm.threadState(this) != 0) throw new IllegalThreadStateException();
        if (virtual && !Vm.isExploring()) ThreadPlan.Virtual.awaitRoom();
        if (!Vm.start(this, daemon, stackSize)) throw new OutOfMemoryError("unable to create native thread");
    }

    /** For the machine, which calls it first on the new thread. */
    public final void enter() {
        try {
            run();
        } catch (Throwable thrown) {
            Support.uncaught(thrown);
        } finally {
            task = null;
            locals = null;
        }
    }

    public void run() {
        if (task != null && (!virtual || this == Vm.currentThread())) task.run();
    }

    public static Thread currentThread() {
        return Vm.currentThread();
    }

    public static void yield() {
        Vm.yieldNow();
    }

    public static native void onSpinWait();

    /** Of all groups. */
    public static int activeCount() {
        return Vm.liveThreads();
    }

    public static void sleep(long millis) throws InterruptedException {
        sleep(millis, 0);
    }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        if (Vm.sleep(toNanos(millis, nanos)) == Vm.INTERRUPTED) throw new InterruptedException("sleep interrupted");
    }

    public static void sleep(Duration time) throws InterruptedException {
        if (!time.isNegative()) sleep(toMillis(time), time.getNano() % 1_000_000);
    }

    /** Whether the thread has ended. */
    public final boolean join(Duration time) throws InterruptedException {
        boolean waits = !time.isNegative() && !time.isZero();
        if (Vm.threadState(this) == 0) throw new IllegalThreadStateException("Thread not started");
        if (waits) join(toMillis(time), time.getNano() % 1_000_000);
        return !isAlive();
    }

    private static long toMillis(Duration time) {
        return time.getSeconds() < Long.MAX_VALUE / 1000 ? time.toMillis() : Long.MAX_VALUE;
    }

    public final void join() throws InterruptedException {
        if (Vm.join(this, Vm.FOREVER) == Vm.INTERRUPTED) throw new InterruptedException();
    }

    public final void join(long millis) throws InterruptedException {
        join(millis, 0);
    }

    public final void join(long millis, int nanos) throws InterruptedException {
        long limit = toNanos(millis, nanos);
        if (Vm.join(this, limit == 0 ? Vm.FOREVER : limit) == Vm.INTERRUPTED) throw new InterruptedException();
    }

    /** For the checker, which runs it for {@code Vm.join} if the program uses this thread's monitor too. */
    private synchronized int joinOnMonitor(long nanos) {
        while (Vm.isAlive(this)) {
            int ending = Vm.monitorWait(this, nanos);
            if (ending != Vm.DONE) return ending;
        }
        return Vm.DONE;
    }

    static long toNanos(long millis, int nanos) {
        if (millis < 0) throw new IllegalArgumentException("timeout value is negative");
        if (nanos < 0 || nanos > 999_999) throw new IllegalArgumentException("nanosecond timeout value out of range");
        return millis >= Long.MAX_VALUE / 1_000_000 ? Long.MAX_VALUE : millis * 1_000_000 + nanos;
    }

    public void interrupt() {
        Vm.interrupt(this);
    }

    public static boolean interrupted() {
        return Vm.isInterrupted(Vm.currentThread(), true);
    }

    public boolean isInterrupted() {
        return Vm.isInterrupted(this, false);
    }

    public final boolean isAlive() {
        return Vm.isAlive(this);
    }

    public State getState() {
        return State.values()[Vm.threadState(this)];
    }

    public static boolean holdsLock(Object monitor) {
        if (monitor == null) throw new NullPointerException();
        return Vm.holdsLock(monitor);
    }

    public long getId() {
        return id;
    }

    public final long threadId() {
        return id;
    }

    public final String getName() {
        String given = name;
        return given != null ? given : "Thread-" + number;
    }

    public final void setName(String name) {
        if (name == null) throw new NullPointerException("name cannot be null");
        this.name = name;
    }

    public final int getPriority() {
        return priority;
    }

    /** Only recorded, as on HotSpot under Linux. */
    public final void setPriority(int priority) {
        if (priority < MIN_PRIORITY || priority > MAX_PRIORITY) throw new IllegalArgumentException();
        if (!virtual) this.priority = priority;
    }

    public final boolean isDaemon() {
        return daemon;
    }

    public final void setDaemon(boolean on) {
        if (virtual && !on) throw new IllegalArgumentException("'false' not legal for virtual threads");
        if (Vm.isAlive(this)) throw new IllegalThreadStateException();
        daemon = on;
    }

    public final ThreadGroup getThreadGroup() {
        return getState() == State.TERMINATED ? null : group();
    }

    private ThreadGroup group() {
        return group != null ? group : ThreadGroup.MAIN;
    }

    /** Another thread's stack is never walked, so its trace is empty. */
    public StackTraceElement[] getStackTrace() {
        return this == Vm.currentThread() ? new Throwable().getStackTrace() : new StackTraceElement[0];
    }

    public static void dumpStack() {
        new Exception("Stack trace").printStackTrace();
    }

    public UncaughtExceptionHandler getUncaughtExceptionHandler() {
        UncaughtExceptionHandler own = handler;
        return own != null ? own : group();
    }

    public void setUncaughtExceptionHandler(UncaughtExceptionHandler handler) {
        this.handler = handler;
    }

    public static UncaughtExceptionHandler getDefaultUncaughtExceptionHandler() {
        return defaultHandler;
    }

    public static void setDefaultUncaughtExceptionHandler(UncaughtExceptionHandler handler) {
        defaultHandler = handler;
    }

    protected Object clone() throws CloneNotSupportedException {
        throw new CloneNotSupportedException();
    }

    public String toString() {
        if (virtual) {
            String state = getState().name().toLowerCase();
            return "VirtualThread[#" + id + (name.isEmpty() ? "" : "," + name) + "]/" + state;
        }
        ThreadGroup current = getThreadGroup();
        return "Thread[" + getName() + "," + priority + "," + (current == null ? "" : current.getName()) + "]";
    }
}
