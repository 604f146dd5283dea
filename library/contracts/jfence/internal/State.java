package jfence.internal;

/**
 * What a {@link Cell} holds: a number and a list. The machine makes each one. Two with the same contents are the
 * same object, and reading them makes no event.
 */
public final class State {
    public long number;
    public Object[] items;

    private State() {}

    /** The number, and the item unless it is null. */
    public static State of(long number, Object item) {
        return (State) Vm.editState(number, null, 0, 0, item);
    }

    public State with(long number) {
        return (State) Vm.editState(number, items, 0, 0, null);
    }

    public State insert(int index, Object item) {
        return (State) Vm.editState(number, items, index, 0, item);
    }

    public State add(Object item) {
        return insert(items.length, item);
    }

    /** An index of -1 removes nothing. */
    public State remove(int index, int count) {
        return index < 0 ? this : (State) Vm.editState(number, items, index, count, null);
    }

    public int indexOf(Object item) {
        for (int i = 0; i < items.length; i++) {
            if (items[i] == item) return i;
        }
        return -1;
    }
}
