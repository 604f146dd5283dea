package java.lang;

import jfence.internal.Cell;
import jfence.internal.State;
import jfence.internal.Vm;

/**
 * What a pool whose contract gives each task a new thread keeps of the old ones. A task may find the thread-local
 * variables that an earlier one left, as if it ran on that one's thread.
 */
public final class IdleWorkers {
    public IdleWorkers() {}

    /** Runs a task on the current thread, which is new. */
    public void run(Runnable task) {
        Thread own = Thread.currentThread();
        if (Vm.reusesWorker(Cell.isWatched(this, Cell.WAITERS) && Cell.get(this, Cell.NOTHING).items.length > 0)) {
            State seen = Cell.open(this, Cell.ACQUIRES);
            int last = seen.items.length - 1;
            Cell.commit(this, seen, seen.remove(last, 1), Cell.NOTHING);
            if (last >= 0) own.locals = (ThreadLocalTable) seen.items[last];
        }
        task.run();
        ThreadLocalTable locals = own.locals;
        if (locals == null) return;
        Cell.watch(this, Cell.WAITERS);
        State seen = Cell.open(this, Cell.RELEASES);
        Cell.commit(this, seen, seen.add(locals), Cell.RELEASES);
    }
}
