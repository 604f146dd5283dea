package java.util;

import java.io.Serializable;
import java.util.function.Predicate;
import jfence.internal.ArrayCopy;
import jfence.internal.Orders;

/** A binary heap, whose least element leaves first. */
public class PriorityQueue<E> extends AbstractQueue<E> implements Serializable {
    private final Comparator<? super E> order;
    private Object[] heap;
    private int size;
    private int changes;

    public PriorityQueue() {
        this(11, null);
    }

    public PriorityQueue(int capacity) {
        this(capacity, null);
    }

    public PriorityQueue(Comparator<? super E> order) {
        this(11, order);
    }

    public PriorityQueue(int capacity, Comparator<? super E> order) {
        if (capacity < 1) throw new IllegalArgumentException();
        this.order = order;
        heap = new Object[capacity];
    }

    public PriorityQueue(PriorityQueue<? extends E> initial) {
        this((Collection<? extends E>) initial);
    }

    public PriorityQueue(SortedSet<? extends E> initial) {
        this((Collection<? extends E>) initial);
    }

    public PriorityQueue(Collection<? extends E> initial) {
        Comparator<?> inherited = initial instanceof SortedSet<?> set ? set.comparator() : null;
        order = (Comparator<? super E>) (initial instanceof PriorityQueue<?> queue ? queue.order : inherited);
        rebuild(initial.toArray());
    }

    private void rebuild(Object[] all) {
        for (Object each : all) Objects.requireNonNull(each);
        size = all.length;
        heap = ArrayCopy.resized(all, size, size + 1);
        changes++;
        for (int i = size / 2 - 1; i >= 0; i--) sink(i, (E) heap[i]);
    }

    /** Each puts the element in the hole or beyond it, and returns where. */
    private int rise(int hole, E element) {
        Object[] all = heap;
        while (hole > 0) {
            int parent = (hole - 1) >> 1;
            if (Orders.compare(order, element, (E) all[parent]) >= 0) break;
            all[hole] = all[parent];
            hole = parent;
        }
        all[hole] = element;
        return hole;
    }

    private int sink(int hole, E element) {
        Object[] all = heap;
        int count = size;
        while (hole < count >> 1) {
            int child = 2 * hole + 1;
            if (child + 1 < count && Orders.compare(order, (E) all[child], (E) all[child + 1]) > 0) child++;
            if (Orders.compare(order, element, (E) all[child]) <= 0) break;
            all[hole] = all[child];
            hole = child;
        }
        all[hole] = element;
        return hole;
    }

    public boolean add(E element) {
        return offer(element);
    }

    public boolean offer(E element) {
        Objects.requireNonNull(element);
        if (size == heap.length) heap = ArrayCopy.grown(heap, size + 1);
        changes++;
        rise(size, order == null ? (E) (Comparable<?>) element : element);
        size++;
        return true;
    }

    public E peek() {
        return (E) heap[0];
    }

    public E poll() {
        E least = (E) heap[0];
        if (least != null) removeAt(0);
        return least;
    }

    /** The last element fills the hole. Returns it if it ends up before the hole. */
    private E removeAt(int index) {
        E last = (E) heap[--size];
        heap[size] = null;
        changes++;
        return index < size && sink(index, last) == index && rise(index, last) < index ? last : null;
    }

    private int indexOf(Object element) {
        Object[] all = heap;
        for (int i = 0, count = element == null ? 0 : size; i < count; i++) {
            if (element.equals(all[i])) return i;
        }
        return -1;
    }

    public boolean contains(Object element) {
        return indexOf(element) >= 0;
    }

    public boolean remove(Object element) {
        int index = indexOf(element);
        if (index >= 0) removeAt(index);
        return index >= 0;
    }

    public boolean removeIf(Predicate<? super E> filter) {
        List<E> kept = new ArrayList<>(this);
        if (!kept.removeIf(filter)) return false;
        rebuild(kept.toArray());
        return true;
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public void clear() {
        changes++;
        while (size > 0) heap[--size] = null;
    }

    public Comparator<? super E> comparator() {
        return order;
    }

    public Object[] toArray() {
        return ArrayCopy.resized(heap, size, size);
    }

    public Iterator<E> iterator() {
        return new Walk();
    }

    private final class Walk implements Iterator<E> {
        private int next;
        private int expected = changes;
        private E returned;
        /** Elements that a removal moved behind the walk, which visits them last. */
        private final Queue<E> missed = new LinkedList<>();

        public boolean hasNext() {
            return next < size || !missed.isEmpty();
        }

        public E next() {
            if (expected != changes) throw new ConcurrentModificationException();
            return returned = next < size ? (E) heap[next++] : missed.remove();
        }

        public void remove() {
            if (expected != changes) throw new ConcurrentModificationException();
            if (returned == null) throw new IllegalStateException();
            int index = next - 1;
            while (heap[index] != returned) index--;
            boolean atEnd = next == size;
            E moved = removeAt(index);
            if (moved != null && !atEnd)
                missed.add(moved);
            else
                next--;
            returned = null;
            expected = changes;
        }
    }
}
