package java.util.concurrent;

import java.util.Collection;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Predicate;
import jfence.internal.Cell;
import jfence.internal.Deadline;
import jfence.internal.State;
import jfence.internal.Vm;

/**
 * The contract of a blocking queue with two ends: an insertion happens before what then gets or looks at an
 * element. The items are the elements. If the program iterates, each is paired with an object of its own, by which
 * an iterator finds its place again.
 *
 * <p>Fairness makes no difference, since a program cannot ask who waits.
 */
abstract class FifoQueue<E> extends WaitingQueue<E> {
    FifoQueue(int capacity, boolean fair) {
        super(capacity);
    }

    private static <E> E elementOf(Object item) {
        return (E) (item instanceof State pair ? pair.items[0] : item);
    }

    private int store(E element, boolean atFront, long nanos) {
        Object item = Cell.isWatched(this, Cell.POSITIONS) ? State.of(0, element).add(new Object()) : element;
        int capacity = this.capacity;
        State seen = Cell.open(this, nanos == Vm.FOREVER ? Cell.RELEASES : Cell.RELEASES | Cell.TELLS);
        if (seen.items.length == capacity) return Vm.blockOnCell(this, nanos, true, this, "for room in", null, null);
        Cell.commit(this, seen, seen.insert(atFront ? 0 : seen.items.length, item), Cell.RELEASES);
        return Vm.DONE;
    }

    final boolean tryInsert(E element, boolean atFront) {
        return store(Objects.requireNonNull(element), atFront, 0) == Vm.DONE;
    }

    final boolean insert(E element, boolean atFront, long nanos) throws InterruptedException {
        Objects.requireNonNull(element);
        if (heedsInterruptFirst(nanos)) Deadline.checkInterrupt();
        return Cell.succeeded(store(element, atFront, nanos));
    }

    /** Null after the time, and a {@link State} after an interrupt. */
    private Object fetch(boolean fromBack, long nanos) {
        while (true) {
            State seen = Cell.attempt(this, nanos);
            if (seen.items.length == 0) {
                int ending = Vm.blockOnCell(this, nanos, true, this, "for an element of", null, null);
                return ending == Vm.INTERRUPTED ? seen : null;
            }
            int index = fromBack ? seen.items.length - 1 : 0;
            if (Cell.succeed(this, seen, seen.remove(index, 1), nanos, Cell.NOTHING))
                return elementOf(seen.items[index]);
        }
    }

    final E tryExtract(boolean fromBack) {
        return (E) fetch(fromBack, 0);
    }

    final E extract(boolean fromBack, long nanos) throws InterruptedException {
        if (heedsInterruptFirst(nanos)) Deadline.checkInterrupt();
        Object element = fetch(fromBack, nanos);
        if (element instanceof State) throw new InterruptedException();
        return (E) element;
    }

    /** It acquires only if there is an element to look at. */
    private State contents() {
        while (true) {
            State seen = Cell.get(this, Cell.NOTHING);
            if (seen.items.length == 0 || Cell.get(this, Cell.ACQUIRES) == seen) return seen;
        }
    }

    private boolean replace(State seen, State next) {
        return seen == next || Cell.compareAndSet(this, seen, next, Cell.ACQUIRES);
    }

    final E look(boolean atBack) {
        Object[] items = contents().items;
        return items.length == 0 ? null : elementOf(items[atBack ? items.length - 1 : 0]);
    }

    private static int find(State state, Object element, boolean fromBack) {
        for (int i = 0; element != null && i < state.items.length; i++) {
            int index = fromBack ? state.items.length - 1 - i : i;
            if (element.equals(elementOf(state.items[index]))) return index;
        }
        return -1;
    }

    final boolean removeOccurrence(Object element, boolean fromBack) {
        while (true) {
            State seen = contents();
            int index = find(seen, element, fromBack);
            if (replace(seen, seen.remove(index, 1))) return index >= 0;
        }
    }

    public boolean removeIf(Predicate<? super E> filter) {
        Objects.requireNonNull(filter);
        while (true) {
            State seen = contents(), kept = State.of(0, null);
            for (Object item : seen.items) {
                if (!filter.test(FifoQueue.<E>elementOf(item))) kept = kept.add(item);
            }
            if (replace(seen, kept)) return kept != seen;
        }
    }

    final int drain(Collection<? super E> sink, int most) {
        while (true) {
            State seen = Cell.get(this, Cell.NOTHING);
            int count = Math.min(most, seen.items.length);
            if (!replace(seen, seen.remove(0, count))) continue;
            for (int i = 0; i < count; i++) sink.add(FifoQueue.<E>elementOf(seen.items[i]));
            return count;
        }
    }

    final Iterator<E> walk(boolean backwards) {
        Cell.watch(this, Cell.POSITIONS);
        return new Lookahead<E, Object>() {
            /** The queue as it was when the next element was found. */
            private State earlier;

            /** If its place has gone, it goes on with the first item that did not lie behind that. */
            void advance(Object from) {
                State now = contents();
                int step = backwards ? -1 : 1, index = backwards ? now.items.length - 1 : 0;
                if (from != null && now.indexOf(from) >= 0) {
                    index = now.indexOf(from) + step;
                } else if (from != null) {
                    for (int i = earlier.indexOf(from); i >= 0 && i < earlier.items.length; i -= step) {
                        int behind = now.indexOf(earlier.items[i]);
                        if (behind >= 0 && (behind - index) * step >= 0) index = behind + step;
                    }
                }
                Object item = index >= 0 && index < now.items.length ? now.items[index] : null;
                earlier = now;
                found(item, elementOf(item));
            }

            void remove(Object item) {
                Cell.remove(FifoQueue.this, item, Cell.NOTHING);
            }
        }.started();
    }

    public int size() {
        return Cell.get(this, Cell.NOTHING).items.length;
    }

    public E peek() {
        return look(false);
    }

    public boolean contains(Object element) {
        return find(contents(), element, false) >= 0;
    }

    public boolean remove(Object element) {
        return removeOccurrence(element, false);
    }

    public Object[] toArray() {
        Object[] items = contents().items, elements = new Object[items.length];
        for (int i = 0; i < items.length; i++) elements[i] = elementOf(items[i]);
        return elements;
    }

    public Iterator<E> iterator() {
        return walk(false);
    }
}
