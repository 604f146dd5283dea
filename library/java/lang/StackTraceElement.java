package java.lang;

import java.io.Serializable;
import java.util.Objects;
import jfence.internal.Vm;

/** One frame of a stack trace. */
public final class StackTraceElement implements Serializable {
    private final String className;
    private final String method;
    private final String file;
    private final int line;

    public StackTraceElement(String className, String method, String file, int line) {
        if (className == null) throw new NullPointerException("Declaring class is null");
        if (method == null) throw new NullPointerException("Method name is null");
        this.className = className;
        this.method = method;
        this.file = file;
        this.line = line;
    }

    static StackTraceElement of(long frame) {
        String text = Vm.describeFrame(frame);
        int first = text.indexOf('\n');
        int second = text.indexOf('\n', first + 1);
        int third = text.indexOf('\n', second + 1);
        String file = third == second + 1 ? null : text.substring(second + 1, third);
        return new StackTraceElement(text.substring(0, first), text.substring(first + 1, second), file,
                Integer.parseInt(text.substring(third + 1)));
    }

    public String getClassName() {
        return className;
    }

    public String getMethodName() {
        return method;
    }

    public String getFileName() {
        return file;
    }

    public int getLineNumber() {
        return line;
    }

    public boolean isNativeMethod() {
        return line == -2;
    }

    public String toString() {
        String place = isNativeMethod() ? "Native Method"
                : file == null          ? "Unknown Source"
                : line < 0              ? file
                                        : file + ":" + line;
        return className + "." + method + "(" + place + ")";
    }

    public boolean equals(Object other) {
        return other instanceof StackTraceElement that && line == that.line && className.equals(that.className)
                && method.equals(that.method) && Objects.equals(file, that.file);
    }

    public int hashCode() {
        return Objects.hash(className, method, file, line);
    }
}
