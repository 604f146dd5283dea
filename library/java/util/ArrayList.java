package java.util;

import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import jfence.internal.ArrayCopy;
import jfence.internal.Vm;
import jfence.internal.Walks;

/** A list in an array that grows. */
public class ArrayList<E> extends AbstractList<E> implements List<E>, RandomAccess, Cloneable, Serializable {
    /** A new list has no room, so racing first additions can fail as they do on a JVM. */
    private static final Object[] UNUSED = {};
    private static final int FIRST_CAPACITY = 10;

    private Object[] elements;
    private int size;

    public ArrayList() {
        elements = UNUSED;
    }

    public ArrayList(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
        elements = new Object[capacity];
    }

    public ArrayList(Collection<? extends E> initial) {
        Object[] all = initial.toArray();
        size = all.length;
        elements = initial.getClass() == ArrayList.class ? all : ArrayCopy.resized(all, size, size);
    }

    private Object[] grow(Object[] old, int needed) {
        if (old == UNUSED && needed <= FIRST_CAPACITY) return elements = new Object[FIRST_CAPACITY];
        return elements = ArrayCopy.grown(old, needed);
    }

    public void ensureCapacity(int capacity) {
        if (capacity > elements.length) grow(elements, capacity);
    }

    public void trimToSize() {
        modCount++;
        elements = ArrayCopy.resized(elements, size, size);
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public E get(int index) {
        return (E) elements[Objects.checkIndex(index, size)];
    }

    public E set(int index, E element) {
        Object[] all = elements;
        E old = (E) all[Objects.checkIndex(index, size)];
        all[index] = element;
        return old;
    }

    public boolean add(E element) {
        Object[] all = elements;
        int at = size;
        if (at == all.length) all = grow(all, at + 1);
        all[at] = element;
        size = at + 1;
        modCount++;
        return true;
    }

    public void add(int index, E element) {
        open(index, 1)[index] = element;
    }

    private Object[] open(int index, int count) {
        if (index < 0 || index > size) throw Walks.badIndex(index, size);
        Object[] all = count > elements.length - size ? grow(elements, size + count) : elements;
        if (index < size) ArrayCopy.copy(all, index, all, index + count, size - index);
        size += count;
        modCount++;
        return all;
    }

    public boolean addAll(Collection<? extends E> others) {
        return insert(size, others.toArray());
    }

    public boolean addAll(int index, Collection<? extends E> others) {
        return insert(index, others.toArray());
    }

    private boolean insert(int index, Object[] added) {
        ArrayCopy.copy(added, 0, open(index, added.length), index, added.length);
        return added.length > 0;
    }

    public E remove(int index) {
        E old = (E) elements[Objects.checkIndex(index, size)];
        close(index, index + 1);
        return old;
    }

    public boolean remove(Object element) {
        int index = find(element);
        if (index >= 0) close(index, index + 1);
        return index >= 0;
    }

    protected void removeRange(int from, int to) {
        Objects.checkFromToIndex(from, to, size);
        close(from, to);
    }

    public void clear() {
        close(0, size);
    }

    private void close(int from, int to) {
        Object[] all = elements;
        int end = size;
        if (to < end) ArrayCopy.copy(all, to, all, from, end - to);
        size = end - (to - from);
        modCount++;
        for (int i = end - (to - from); i < end; i++) all[i] = null;
    }

    public boolean removeIf(Predicate<? super E> filter) {
        Objects.requireNonNull(filter);
        // The list stays whole while the filter runs, which may read it or throw.
        int expected = modCount;
        int count = size;
        int kept = 0;
        boolean[] doomed = new boolean[count];
        for (int i = 0; i < count && modCount == expected; i++) doomed[i] = filter.test((E) elements[i]);
        checkUnchanged(expected);
        for (int i = 0; i < count; i++) {
            if (!doomed[i]) elements[kept++] = elements[i];
        }
        if (kept < count) close(kept, count);
        return kept < count;
    }

    private int find(Object element) {
        Object[] all = elements;
        for (int i = 0, end = size; i < end; i++) {
            if (element == null ? all[i] == null : element.equals(all[i])) return i;
        }
        return -1;
    }

    public int indexOf(Object element) {
        return find(element);
    }

    public boolean contains(Object element) {
        return find(element) >= 0;
    }

    public Object[] toArray() {
        return ArrayCopy.resized(elements, size, size);
    }

    public Object clone() {
        ArrayList<E> copy = (ArrayList<E>) Vm.copy(this);
        copy.trimToSize();
        return copy;
    }

    public void sort(Comparator<? super E> order) {
        int expected = modCount;
        MergeSort.sort((E[]) elements, 0, size, order);
        checkUnchanged(expected);
        modCount++;
    }

    public void forEach(Consumer<? super E> action) {
        Objects.requireNonNull(action);
        int expected = modCount;
        for (int i = 0; i < size && modCount == expected; i++) action.accept((E) elements[i]);
        checkUnchanged(expected);
    }

    public Iterator<E> iterator() {
        return new Walk<E>(this);
    }

    private static final class Walk<E> implements Iterator<E> {
        private final ArrayList<E> list;
        private int next;
        private int expected;
        private boolean removable;

        Walk(ArrayList<E> list) {
            this.list = list;
            expected = list.modCount;
        }

        public boolean hasNext() {
            return next != list.size;
        }

        public E next() {
            int index = next;
            Object[] all = list.elements;
            if (list.modCount != expected || index >= list.size || index >= all.length) throw failure();
            next = index + 1;
            removable = true;
            return (E) all[index];
        }

        private RuntimeException failure() {
            return list.modCount == expected && next >= list.size ? new NoSuchElementException()
                                                                  : new ConcurrentModificationException();
        }

        public void remove() {
            if (!removable) throw new IllegalStateException();
            list.checkUnchanged(expected);
            list.remove(--next);
            removable = false;
            expected = list.modCount;
        }
    }
}
