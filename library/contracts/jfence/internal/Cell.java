package jfence.internal;

/**
 * The one variable that holds a synchroniser's state under {@code check}. Any object has one, which starts as 0
 * and no items.
 *
 * <p>An operation opens it, which is a read. Then it commits, leaves or blocks. In between it must make no other
 * event, so it allocates nothing, calls none of the user's code and reads no field but a {@link State}'s.
 */
public final class Cell {
    /** What an operation orders. */
    public static final int NOTHING = 0, ACQUIRES = 1, RELEASES = 2;
    /** The caller learns what the read saw, so a loop around it may be racing. */
    public static final int TELLS = 4;
    /** It takes or gives back a lock that nobody can look at, so a loop that does both has changed nothing. */
    public static final int UNSEEN = 8;
    /** A write that has no read before it. */
    private static final int BLIND = 16;

    /** What a program may ask of a synchroniser, and a contract keeps track of only if it does. */
    public static final int WAITERS = 1, HOLDER = 2, POSITIONS = 4, COUNT = 8;

    private Cell() {}

    public static State open(Object place, int how) {
        return (State) Vm.openCell(place, how);
    }

    /** Only leaves, if nothing has changed. */
    public static void commit(Object place, State seen, State next, int how) {
        if (next == seen)
            Vm.leaveCell(place);
        else
            Vm.commitCell(place, next, how);
    }

    public static State get(Object place, int how) {
        State seen = open(place, how | TELLS);
        Vm.leaveCell(place);
        return seen;
    }

    public static void set(Object place, State next, int how) {
        Vm.commitCell(place, next, how | BLIND);
    }

    public static boolean compareAndSet(Object place, State expected, State next, int how) {
        State seen = open(place, how | TELLS);
        commit(place, seen, seen == expected ? next : seen, how);
        return seen == expected;
    }

    /** Opens it for an operation that acquires if it succeeds. One that may fail must not acquire yet. */
    public static State attempt(Object place, long nanos) {
        return open(place, nanos == Vm.FOREVER ? ACQUIRES : TELLS);
    }

    /** Ends an attempt that can succeed. False if it must start again. */
    public static boolean succeed(Object place, State seen, State next, long nanos, int how) {
        if (nanos != Vm.FOREVER) {
            Vm.leaveCell(place);
            return compareAndSet(place, seen, next, how | ACQUIRES);
        }
        commit(place, seen, next, how);
        return true;
    }

    /** Puts an item last, unless it is there. */
    public static void add(Object place, Object item) {
        State seen = open(place, NOTHING);
        commit(place, seen, seen.indexOf(item) < 0 ? seen.add(item) : seen, NOTHING);
    }

    /** Removes an item, and says whether it was there. */
    public static boolean remove(Object place, Object item, int how) {
        State seen = open(place, how);
        int index = seen.indexOf(item);
        commit(place, seen, seen.remove(index, 1), how);
        return index >= 0;
    }

    /** From now on, and in every execution, {@link #isWatched} is true of the objects that are made where this was. */
    public static void watch(Object place, int aspect) {
        Vm.watchCell(place, aspect, true);
    }

    public static boolean isWatched(Object place, int aspect) {
        return Vm.watchCell(place, aspect, false);
    }

    /** Whether a blocking call that ended so has succeeded. */
    public static boolean succeeded(int ending) throws InterruptedException {
        if (ending == Vm.INTERRUPTED) throw new InterruptedException();
        return ending == Vm.DONE;
    }
}
