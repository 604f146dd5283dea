package jfence.internal;

/**
 * What the library cannot say in Java. The runtime and the model checker each implement these.
 *
 * <p>No method here throws, except where it says so: callers check their arguments first.
 * A time of {@link #FOREVER} means no time limit.
 */
public final class Vm {
    public static final long FOREVER = -1;

    /** How a blocking call ended. {@code INTERRUPTED} has cleared the interrupt status. */
    public static final int DONE = 0, TIMED_OUT = 1, INTERRUPTED = 2;

    private Vm() {}

    // Objects and arrays

    public static native int identityHashCode(Object object);

    /** A shallow copy of an object or an array. May throw OutOfMemoryError. */
    public static native Object copy(Object object);

    /** May throw OutOfMemoryError. The length is not negative. */
    public static native Object newArray(Class<?> arrayClass, int length);

    public static native int arrayLength(Object array);

    /** Copies with plain accesses, as if through a buffer. Types and bounds are already checked. */
    public static native void copyElements(Object from, int fromIndex, Object to, int toIndex, int count);

    /** The one string with this text that string literals are too. */
    public static native String intern(String text);

    // Classes. The machine makes each Class object with all its fields zero and runs no constructor.

    /** As {@link Class#getName} gives it. */
    public static native String className(Class<?> type);

    /** The name in the source: empty for an anonymous class. Not for an array. */
    public static native String simpleName(Class<?> type);

    /** The flags of the InnerClasses entry if there is one, and otherwise of the class. */
    public static native int classFlags(Class<?> type);

    /** Null for Object, an interface and a primitive type. */
    public static native Class<?> superclass(Class<?> type);

    /** Null if the type is not an array. */
    public static native Class<?> componentType(Class<?> type);

    public static native Class<?> arrayType(Class<?> component);

    /** The class of the primitive type with this descriptor, such as 'I' or 'V'. */
    public static native Class<?> primitiveClass(char descriptor);

    /** The first character of the type's descriptor: 'I', 'L', '[' and so on. */
    public static native char typeCode(Class<?> type);

    public static native boolean isSubtype(Class<?> type, Class<?> supertype);

    /** Whether the class names the interface itself, and does not only inherit it. */
    public static native boolean declaresInterface(Class<?> type, Class<?> named);

    /** Initialises the class (JVMS 5.5), and throws what that throws. */
    public static native void initialise(Class<?> type);

    /** True under -ea for a class outside the library. */
    public static native boolean assertionsEnabled(Class<?> type);

    // Fields that the class itself declares, for variable handles and field updaters

    /** -1 if there is no such field. */
    public static native int fieldFlags(Class<?> holder, String name);

    public static native Class<?> fieldType(Class<?> holder, String name);

    /** An offset for {@code Unsafe}'s accesses. For a static field, their base is null. */
    public static native long fieldOffset(Class<?> holder, String name);

    /** An offset for {@code Unsafe}'s accesses. The index is in bounds. */
    public static native long elementOffset(Object array, int index);

    // Reflection. A class's members are numbered from 0, its fields first.

    /** As a member's number, the class itself. */
    public static final int ITSELF = -1;

    /** What {@link #describe} can tell. A list of types is their descriptors, one after another. */
    public static final int NAME = 0, DESCRIPTOR = 1, SIGNATURE = 2, ANNOTATIONS = 3, EXCEPTIONS = 4, DEFAULT_VALUE = 5,
                            INTERFACES = 6, MEMBER_CLASSES = 7, NEST_HOST = 8, NEST_MEMBERS = 9, PERMITTED = 10,
                            DECLARING_CLASS = 11, ENCLOSING_CLASS = 12, ENCLOSING_NAME = 13, ENCLOSING_DESCRIPTOR = 14,
                            COMPONENTS = 15;

    /** Null if the class file does not say, and for an array or a primitive type. */
    public static native String describe(Class<?> type, int member, int aspect);

    /** -1 past the last member. */
    public static native int memberFlags(Class<?> type, int member);

    /** The first member from {@code start} on that has this name, or -1. */
    public static native int findMember(Class<?> type, String name, int start);

    /** Null if no such type can be loaded. */
    public static native Class<?> findType(String descriptor);

    /** Whether the type, or that of its elements, is primitive or is of the class library. */
    public static native boolean isPlatform(Class<?> type);

    /** An {@code Invoker} class for a method or constructor. An exact one selects no override. */
    public static native Class<?> invoker(Class<?> holder, int member, boolean exact);

    /** A subclass of {@code Proxy} that implements a list of interfaces. */
    public static native Class<?> proxyClass(String interfaces);

    /** An instance that no constructor has seen. The class is initialised, and is not abstract. */
    public static native Object allocate(Class<?> type);

    /** The class of a frame that a stack trace would show, the innermost being 0. Null if there is none. */
    public static native Class<?> callerClass(int depth);

    /** One of the files of this name in the JDK or on the class path, with a character for each byte, or null. */
    public static native String resource(String name, int index);

    /** As {@link #resource}, for the path of a file in the JDK's folder. */
    public static native String jdkFile(String path);

    /** A system property that depends on the JDK or the machine, or null. */
    public static native String property(String key);

    // References

    /** Sets the referent of a new {@code Reference}, and says whether any reference has been cleared. */
    public static native boolean refer(Object reference, Object referent);

    /** A reference that the collector has cleared, and that is yet to be enqueued, or null. */
    public static native Object takeCleared();

    // Memory off the heap

    /** 0 if there is no room. */
    public static native long allocateMemory(long bytes);

    public static native void freeMemory(long address);

    /** True in the model checker, where a cache that threads share would multiply the executions. */
    public static native boolean isExploring();

    // Monitors. Callers of monitorWait and monitorNotify hold the monitor.

    public static native boolean holdsLock(Object monitor);

    public static native int monitorWait(Object monitor, long nanos);

    public static native void monitorNotify(Object monitor, boolean all);

    // Threads. The machine calls Support.mainThread once, and Thread.enter on each new thread.

    public static native Thread currentThread();

    /** False if the system has no room for another thread. A stack size of 0 is the default. */
    public static native boolean start(Thread thread, boolean daemon, long stackSize);

    public static native boolean isAlive(Thread thread);

    public static native int liveThreads();

    /** The ordinal of the thread's {@link Thread.State}. */
    public static native int threadState(Thread thread);

    public static native int join(Thread thread, long nanos);

    public static native int sleep(long nanos);

    public static native void yieldNow();

    /** Lets a few microseconds pass, touching no shared memory. */
    public static native void backOff();

    /** Sets the interrupt status, and ends the thread's wait, join, sleep or park. */
    public static native void interrupt(Thread thread);

    /** Only the current thread's status is ever cleared. */
    public static native boolean isInterrupted(Thread thread, boolean clear);

    /** Takes the permit, or waits for it or for an interrupt, whose status it leaves set. */
    public static native void park(long nanos);

    public static native void unpark(Thread thread);

    // Stack traces

    /** The calling thread's frames, innermost first, without those that construct the throwable. */
    public static native long[] backtrace(Throwable throwable);

    /** An entry of a backtrace as "class\nmethod\nfile\nline". The file is empty if unknown. */
    public static native String describeFrame(long frame);

    /** The message for a null check that failed at an entry of a backtrace. It is empty if none did. */
    public static native String describeNull(long frame);

    // The process

    /** Writes to standard output (1) or error (2) as UTF-8, with no other thread's text inside. */
    public static native void write(int stream, char[] text, int start, int count, boolean newline);

    public static native void flush(int stream);

    /** The next byte of standard input, or -1 at its end. */
    public static native int read();

    public static native void exit(int status);

    public static native long nanoTime();

    public static native long currentTimeMillis();

    /** A seed that differs from call to call, for generators that are given none. */
    public static native long randomSeed();

    /** Decides the order of {@code Set.of}. It is 0, except in the checker. */
    public static native long salt();

    public static native int availableProcessors();

    public static native void collect();

    public static native long maxMemory();

    public static native long usedMemory();

    /** Null if the variable is not set. */
    public static native String environment(String name);

    // What contracts call, under the model checker. See Cell and State, in library/contracts.

    public static native Object openCell(Object place, int how);

    public static native void commitCell(Object place, Object state, int how);

    public static native void leaveCell(Object place);

    /**
     * Waits for the cell to change, and then the caller goes on as if it had read that. So it never gives DONE.
     * A report says that the thread waits {@code words} {@code object}, and who holds either lock.
     */
    public static native int blockOnCell(
            Object place, long nanos, boolean interruptible, Object object, String words, Object lock, Object other);

    /** Of a cell that is open: how long the thread was blocked before it saw this state. */
    public static native long waitedOnCell();

    /** A scheduler's thread has run a periodic task, and will go on. */
    public static native void repeatsTask();

    /** The state with this number, and these items but for an edit. A null is not inserted. */
    public static native Object editState(long number, Object[] items, int at, int removed, Object inserted);

    public static native boolean watchCell(Object place, int aspect, boolean starts);

    /** How many times this thread holds a lock, which counts among its monitors. */
    public static native int holds(Object lock);

    public static native void setHolds(Object lock, int count);

    /** A pool's task has been given a new thread. If it could have had an old one, both answers are tried. */
    public static native boolean reusesWorker(boolean could);

    /** Whether this call of a condition's {@code await} will return with no signal. */
    public static native boolean wakesForNoReason(Object lock);

    // What the model checker's scripts call, around the program's code

    /** The first and the last action of a thread. */
    static native void begin();

    static native void end();

    static native void awaitActor(int number);

    /** Makes the object that of the current thread, which had none. */
    static native void adopt(Thread thread);

    /** Ends the initialisation of the class, as does the next. */
    static native void initialised(Class<?> type);

    static native void erroneous(Class<?> type);

    static native void fail(Throwable thrown, String summary);

    /** Adds to the test's outcome. The call's descriptor may name a primitive type instead. */
    static native void result(String text);

    static native void result(long number);
}
