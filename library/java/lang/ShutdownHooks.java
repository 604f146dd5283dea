package java.lang;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jfence.internal.Vm;

/** The threads to run when the process ends. */
final class ShutdownHooks {
    private final List<Thread> threads = new ArrayList<>();
    private boolean started;

    synchronized void add(Thread hook) {
        requireNotStarted();
        if (hook.isAlive()) throw new IllegalArgumentException("Hook already running");
        if (threads.contains(hook)) throw new IllegalArgumentException("Hook previously registered");
        threads.add(hook);
    }

    synchronized boolean remove(Thread hook) {
        requireNotStarted();
        return threads.remove(Objects.requireNonNull(hook));
    }

    private void requireNotStarted() {
        if (started) throw new IllegalStateException("Shutdown in progress");
    }

    void run() {
        synchronized (this) {
            if (!started) {
                started = true;
                for (Thread hook : threads) {
                    if (Vm.threadState(hook) == 0) hook.start();
                }
            }
        }
        for (Thread hook : threads) {
            while (hook.isAlive()) Vm.join(hook, Vm.FOREVER);
        }
    }
}
