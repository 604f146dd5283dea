package java.util.concurrent;

import java.util.Collection;
import java.util.Iterator;
import jfence.internal.Cell;
import jfence.internal.Deadline;
import jfence.internal.State;
import jfence.internal.Vm;

/**
 * The contract of a scheduler's queue. It reads no clock, so that a periodic task comes back to the same state. Each
 * item is a task and the time that it has left, soonest first. A worker that has waited takes that off them all.
 */
final class Schedule extends WaitingQueue<Delayed> {
    Schedule() {
        super(Integer.MAX_VALUE);
    }

    static long dueIn(long delay) {
        return delay;
    }

    static long onStart(long due) {
        return 0;
    }

    static void onRepeat() {
        Vm.repeatsTask();
    }

    private static long delay(Object entry) {
        return ((State) entry).number;
    }

    private static Delayed task(Object entry) {
        return (Delayed) ((State) entry).items[0];
    }

    private static int find(State state, Object task) {
        for (int i = 0; i < state.items.length; i++) {
            if (task(state.items[i]) == task) return i;
        }
        return -1;
    }

    private static State with(State state, Delayed task, long delay) {
        int index = state.items.length;
        while (index > 0 && delay(state.items[index - 1]) > delay) index--;
        return state.insert(index, State.of(Math.max(delay, 0), task));
    }

    long delayOf(Delayed task, long due) {
        State seen = Cell.get(this, Cell.NOTHING);
        int index = find(seen, task);
        return index < 0 ? due : delay(seen.items[index]);
    }

    void add(Delayed task, long due) {
        State seen = Cell.open(this, Cell.RELEASES);
        Cell.commit(this, seen, with(seen, task, due), Cell.RELEASES);
    }

    boolean tryInsert(Delayed task, boolean atFront) {
        add(task, Math.max(task.getDelay(TimeUnit.NANOSECONDS), 0));
        return true;
    }

    boolean insert(Delayed task, boolean atFront, long nanos) {
        return tryInsert(task, atFront);
    }

    Delayed tryExtract(boolean fromBack) {
        State seen = Cell.open(this, Cell.ACQUIRES | Cell.TELLS);
        boolean isDue = seen.items.length > 0 && delay(seen.items[0]) == 0;
        Cell.commit(this, seen, isDue ? seen.remove(0, 1) : seen, Cell.NOTHING);
        return isDue ? task(seen.items[0]) : null;
    }

    /** While there is a task to wait for, it outstays any limit but 0. */
    Delayed extract(boolean fromBack, long nanos) throws InterruptedException {
        Deadline.checkInterrupt();
        while (nanos != 0) {
            State seen = Cell.open(this, Cell.ACQUIRES);
            if (seen.items.length == 0) {
                block(nanos);
                return null;
            }
            long delay = delay(seen.items[0]);
            Cell.commit(this, seen, delay == 0 ? seen.remove(0, 1) : seen, Cell.NOTHING);
            if (delay == 0) return task(seen.items[0]);
            if (Cell.open(this, Cell.NOTHING) == seen) {
                block(delay);
            } else {
                delay = Vm.waitedOnCell();
                Vm.leaveCell(this);
            }
            if (delay > 0) pass(seen, delay);
        }
        return tryExtract(fromBack);
    }

    private void block(long nanos) throws InterruptedException {
        Cell.succeeded(Vm.blockOnCell(this, nanos, true, this, "for a task of", null, null));
    }

    /** Time has passed for the items that were there all along, unless another worker has said so. */
    private void pass(State before, long nanos) {
        State seen = Cell.open(this, Cell.NOTHING), next = State.of(0, null);
        for (Object entry : seen.items)
            next = with(next, task(entry), delay(entry) - (before.indexOf(entry) < 0 ? 0 : nanos));
        Cell.commit(this, seen, next, Cell.NOTHING);
    }

    int drain(Collection<? super Delayed> sink, int most) {
        int moved = 0;
        for (Delayed task; moved < most && (task = poll()) != null; moved++) sink.add(task);
        return moved;
    }

    public boolean remove(Object task) {
        State seen = Cell.open(this, Cell.TELLS);
        int index = find(seen, task);
        Cell.commit(this, seen, seen.remove(index, 1), Cell.NOTHING);
        return index >= 0;
    }

    public Delayed peek() {
        Object[] tasks = toArray();
        return tasks.length == 0 ? null : (Delayed) tasks[0];
    }

    public int size() {
        return Cell.get(this, Cell.NOTHING).items.length;
    }

    public int remainingCapacity() {
        return Integer.MAX_VALUE;
    }

    public Object[] toArray() {
        Object[] entries = Cell.get(this, Cell.ACQUIRES).items, tasks = new Object[entries.length];
        for (int i = 0; i < tasks.length; i++) tasks[i] = task(entries[i]);
        return tasks;
    }

    public Iterator<Delayed> iterator() {
        return new Snapshot<Delayed>(toArray(), this::remove);
    }
}
