package jfence.internal;

/** What the machine, and code that jfence generates, call by name. */
public final class Support {
    private Support() {}

    /** The object for the thread that runs {@code main}. It must not ask for the current thread. */
    public static Thread mainThread() {
        return Thread.newMainThread();
    }

    /** Reports an exception that ended the current thread. */
    public static void uncaught(Throwable thrown) {
        Thread thread = Thread.currentThread();
        thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown);
    }

    /** Its text, and its cause's if it has no message of its own. */
    public static String summarise(Throwable thrown) {
        Throwable cause = thrown.getMessage() == null ? thrown.getCause() : null;
        return cause == null ? thrown.toString() : thrown + ", caused by " + cause;
    }

    /** On one line, with its cause, and with where in the user's code each was made. */
    public static String describe(Throwable thrown) {
        Throwable cause = thrown.getCause();
        return placed(thrown) + (cause == null ? "" : ", caused by " + placed(cause));
    }

    private static String placed(Throwable thrown) {
        for (StackTraceElement frame : thrown.getStackTrace()) {
            String name = frame.getClassName();
            if (!name.startsWith("java.") && !name.startsWith("jfence.") && frame.getLineNumber() > 0)
                return thrown + " at " + frame;
        }
        return "" + thrown;
    }

    /** Runs the shutdown hooks, once the last thread that is not a daemon has ended. */
    public static void shutDown() {
        Runtime.runShutdownHooks();
    }

    /** The {@code multianewarray} instruction. */
    public static Object newMultiArray(Class<?> arrayClass, int[] lengths) {
        for (int length : lengths) {
            if (length < 0) throw (RuntimeException) negativeArraySize(length);
        }
        return fill(arrayClass, lengths, 0);
    }

    private static Object fill(Class<?> arrayClass, int[] lengths, int depth) {
        Object array = Vm.newArray(arrayClass, lengths[depth]);
        if (depth + 1 < lengths.length) {
            Object[] rows = (Object[]) array;
            Class<?> rowClass = Vm.componentType(arrayClass);
            for (int i = 0; i < rows.length; i++) rows[i] = fill(rowClass, lengths, depth + 1);
        }
        return array;
    }

    // Each of these makes the exception for a failed check, and the machine throws it.

    public static Throwable nullPointer() {
        return new NullPointerException();
    }

    public static Throwable nullPointer(String message) {
        return new NullPointerException(message);
    }

    public static Throwable indexOutOfBounds(int index, int length) {
        return new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
    }

    public static Throwable divisionByZero() {
        return new ArithmeticException("/ by zero");
    }

    public static Throwable negativeArraySize(int length) {
        return new NegativeArraySizeException(Integer.toString(length));
    }

    public static Throwable classCast(Object object, Class<?> wanted) {
        Class<?> given = object.getClass();
        String homes = home(given).equals(home(wanted))
                ? given.getName() + " and " + wanted.getName() + " are in " + home(given)
                : given.getName() + " is in " + home(given) + "; " + wanted.getName() + " is in " + home(wanted);
        return new ClassCastException(
                "class " + given.getName() + " cannot be cast to class " + wanted.getName() + " (" + homes + ")");
    }

    private static String home(Class<?> type) {
        String name = type.getPackageName();
        return name.startsWith("java.") || name.startsWith("jfence.") ? "module java.base of loader 'bootstrap'"
                                                                      : "unnamed module of loader 'app'";
    }

    public static Throwable arrayStore(Object value) {
        return new ArrayStoreException(value.getClass().getName());
    }

    public static Throwable stackOverflow() {
        return new StackOverflowError();
    }

    public static Throwable outOfMemory() {
        return new OutOfMemoryError("Java heap space");
    }

    /** What a class initialiser's exception becomes (JVMS 5.5, step 11). */
    public static Throwable initialiserFailed(Throwable thrown) {
        return thrown instanceof Error ? thrown : new ExceptionInInitializerError(thrown);
    }

    public static Throwable erroneousClass(Class<?> type) {
        return new NoClassDefFoundError("Could not initialize class " + type.getName());
    }

    public static Throwable abstractMethod(String method) {
        return new AbstractMethodError(method);
    }

    /** For a class, field or method that neither the program nor the library has. */
    public static Throwable missing(String explanation) {
        return new NoClassDefFoundError(explanation);
    }

    /** For a class that is not on the class path, which a program may be probing for. */
    public static Throwable absent(String explanation) {
        return new NoClassDefFoundError(explanation);
    }

    /** For what a JVM can do and jfence cannot. */
    public static Error unsupported(String what) {
        return (Error) missing("jfence does not support " + what);
    }

    public static Throwable wrongMethodType(String explanation) {
        return new java.lang.invoke.WrongMethodTypeException(explanation);
    }

    public static Throwable unsupportedAccess(String accessMode) {
        return new UnsupportedOperationException(accessMode);
    }
}
