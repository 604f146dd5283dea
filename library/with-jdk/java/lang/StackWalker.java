package java.lang;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import jfence.internal.Types;
import jfence.internal.Vm;

/** Walks the frames of a stack trace. */
public final class StackWalker {
    public enum Option { RETAIN_CLASS_REFERENCE, DROP_METHOD_INFO, SHOW_REFLECT_FRAMES, SHOW_HIDDEN_FRAMES }

    public interface StackFrame {
        StackTraceElement toStackTraceElement();

        default String getClassName() {
            return toStackTraceElement().getClassName();
        }

        default String getMethodName() {
            return toStackTraceElement().getMethodName();
        }

        default String getFileName() {
            return toStackTraceElement().getFileName();
        }

        default int getLineNumber() {
            return toStackTraceElement().getLineNumber();
        }

        default Class<?> getDeclaringClass() {
            return Types.named(getClassName());
        }

        default int getByteCodeIndex() {
            return -1;
        }

        default boolean isNativeMethod() {
            return false;
        }
    }

    private record Frame(StackTraceElement toStackTraceElement) implements StackFrame {
        public String toString() {
            return toStackTraceElement.toString();
        }
    }

    private StackWalker() {}

    public static StackWalker getInstance() {
        return new StackWalker();
    }

    public static StackWalker getInstance(Option option) {
        return new StackWalker();
    }

    public static StackWalker getInstance(Set<Option> options) {
        return new StackWalker();
    }

    public static StackWalker getInstance(Set<Option> options, int depth) {
        return new StackWalker();
    }

    public <T> T walk(Function<? super Stream<StackFrame>, ? extends T> function) {
        return function.apply(frames().stream());
    }

    public void forEach(Consumer<? super StackFrame> action) {
        frames().forEach(action);
    }

    public Class<?> getCallerClass() {
        Class<?> caller = Vm.callerClass(2);
        if (caller == null) throw new IllegalCallerException("no caller frame");
        return caller;
    }

    private static List<StackFrame> frames() {
        List<StackFrame> frames = new ArrayList<>();
        for (StackTraceElement element : new Throwable().getStackTrace()) {
            if (!element.getClassName().equals("java.lang.StackWalker")) frames.add(new Frame(element));
        }
        return frames;
    }
}
