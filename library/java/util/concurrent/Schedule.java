package java.util.concurrent;

import jfence.internal.Vm;

/** The queue of a {@link ScheduledThreadPoolExecutor}, and how its tasks keep the time at which they are due. */
final class Schedule extends DelayQueue<Delayed> {
    static long dueIn(long delay) {
        return Vm.nanoTime() + delay;
    }

    /** What a task's time becomes as it starts to run. */
    static long onStart(long due) {
        return due;
    }

    /** Only its contract needs to know. */
    static void onRepeat() {}

    long delayOf(Delayed task, long due) {
        return due - Vm.nanoTime();
    }

    void add(Delayed task, long due) {
        add(task);
    }
}
