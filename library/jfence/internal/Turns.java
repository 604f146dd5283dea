package jfence.internal;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** What the threads of a generated scenario use around their calls: to note results, and to wait for each other. */
public final class Turns {
    /** How many calls each thread has ended. Release and acquire give happens-before, and nothing more. */
    private final AtomicIntegerArray ended = new AtomicIntegerArray(8);

    public void end(int thread, int calls) {
        ended.setRelease(thread, calls);
    }

    public void await(int thread, int calls) {
        while (ended.getAcquire(thread) < calls) {}
    }

    public static void note(long value) {
        Vm.result(value);
    }

    public static void note(boolean value) {
        Vm.result(value ? "true" : "false");
    }

    public static void note(String text) {
        Vm.result(text);
    }

    public static void note(Object value) {
        if (value instanceof Integer number) {
            Vm.result(number.longValue());
        } else if (value instanceof Long number) {
            Vm.result(number.longValue());
        } else {
            Vm.result(text(value));
        }
    }

    public static void threw(Throwable thrown) {
        Vm.result(thrown.getClass().getSimpleName());
    }

    private static String text(Object value) {
        if (value == null) return "null";
        if (value instanceof String text) return text;
        if (value instanceof int[] numbers) return Arrays.toString(numbers);
        if (value.getClass().isArray()) {
            String wrapped = Arrays.deepToString(new Object[] {value});
            return wrapped.substring(1, wrapped.length() - 1);
        }
        // An identity hash would tell apart objects that are alike.
        String text = value.toString();
        return text.startsWith(value.getClass().getName() + "@") ? value.getClass().getSimpleName() : text;
    }
}
