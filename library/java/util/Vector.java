package java.util;

import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import jfence.internal.ArrayCopy;
import jfence.internal.Support;

/** The older list, which takes its own monitor. */
public class Vector<E> extends AbstractList<E> implements List<E>, RandomAccess, Cloneable, Serializable {
    /** Not final, since the JDK's class promises nothing to a thread that a race hands it to. */
    private ArrayList<E> list = new ArrayList<>();
    private int increment;
    /** Only reported. */
    private int capacity;

    public Vector() {
        this(10, 0);
    }

    public Vector(int capacity) {
        this(capacity, 0);
    }

    public Vector(int capacity, int increment) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
        this.capacity = capacity;
        this.increment = increment;
    }

    public Vector(Collection<? extends E> initial) {
        this(0, 0);
        list.addAll(initial);
        capacity = list.size();
    }

    private boolean changed(boolean any) {
        modCount++;
        ensureCapacity(list.size());
        return any;
    }

    private int checked(int index) {
        if (index >= list.size()) throw new ArrayIndexOutOfBoundsException(index);
        if (index < 0) throw (RuntimeException) Support.indexOutOfBounds(index, capacity);
        return index;
    }

    public synchronized int capacity() {
        return capacity;
    }

    public synchronized void ensureCapacity(int needed) {
        if (needed > capacity) capacity = Math.max(needed, capacity + (increment > 0 ? increment : capacity));
    }

    public synchronized void trimToSize() {
        capacity = list.size();
    }

    public synchronized void setSize(int size) {
        while (list.size() < size) list.add(null);
        list.removeRange(size, list.size());
        changed(true);
    }

    public synchronized int size() {
        return list.size();
    }

    public synchronized E get(int index) {
        return list.get(checked(index));
    }

    public synchronized E set(int index, E element) {
        return list.set(checked(index), element);
    }

    public synchronized boolean add(E element) {
        return changed(list.add(element));
    }

    public synchronized void add(int index, E element) {
        if (index > list.size()) throw new ArrayIndexOutOfBoundsException(index + " > " + list.size());
        list.add(index, element);
        changed(true);
    }

    public synchronized E remove(int index) {
        E old = list.remove(checked(index));
        changed(true);
        return old;
    }

    public synchronized boolean remove(Object element) {
        return changed(list.remove(element));
    }

    public synchronized boolean addAll(Collection<? extends E> others) {
        return changed(list.addAll(others));
    }

    public synchronized boolean addAll(int index, Collection<? extends E> others) {
        if (index < 0 || index > list.size()) throw new ArrayIndexOutOfBoundsException(index);
        return changed(list.addAll(index, others));
    }

    public synchronized boolean removeIf(Predicate<? super E> filter) {
        return list.removeIf(filter) && changed(true);
    }

    protected synchronized void removeRange(int from, int to) {
        list.removeRange(from, to);
        changed(true);
    }

    public synchronized void clear() {
        removeRange(0, list.size());
    }

    public synchronized void sort(Comparator<? super E> order) {
        list.sort(order);
        changed(true);
    }

    public synchronized void replaceAll(UnaryOperator<E> operator) {
        list.replaceAll(operator);
    }

    public synchronized void forEach(Consumer<? super E> action) {
        list.forEach(action);
    }

    public synchronized boolean contains(Object element) {
        return list.contains(element);
    }

    public synchronized int indexOf(Object element) {
        return list.indexOf(element);
    }

    public synchronized int indexOf(Object element, int from) {
        for (int i = from; i < list.size(); i++) {
            if (Objects.equals(element, get(i))) return i;
        }
        return -1;
    }

    public synchronized int lastIndexOf(Object element) {
        return list.lastIndexOf(element);
    }

    public synchronized Object[] toArray() {
        return list.toArray();
    }

    public synchronized <T> T[] toArray(T[] array) {
        return list.toArray(array);
    }

    public synchronized boolean containsAll(Collection<?> others) {
        return list.containsAll(others);
    }

    public boolean removeAll(Collection<?> others) {
        return removeIf(others::contains);
    }

    public boolean retainAll(Collection<?> others) {
        Objects.requireNonNull(others);
        return removeIf(element -> !others.contains(element));
    }

    public synchronized void copyInto(Object[] array) {
        ArrayCopy.copy(list.toArray(), 0, array, 0, list.size());
    }

    public synchronized boolean equals(Object other) {
        return other == this || list.equals(other);
    }

    public synchronized int hashCode() {
        return list.hashCode();
    }

    public synchronized String toString() {
        return super.toString();
    }

    public synchronized Object clone() {
        Vector<E> copy = this instanceof Stack ? new Stack<E>() : new Vector<E>();
        copy.addAll(list);
        return copy;
    }

    public synchronized E elementAt(int index) {
        if (index >= list.size()) throw new ArrayIndexOutOfBoundsException(index + " >= " + list.size());
        return get(index);
    }

    public synchronized E firstElement() {
        if (list.isEmpty()) throw new NoSuchElementException();
        return list.get(0);
    }

    public synchronized E lastElement() {
        if (list.isEmpty()) throw new NoSuchElementException();
        return list.get(list.size() - 1);
    }

    public void addElement(E element) {
        add(element);
    }

    public void insertElementAt(E element, int index) {
        add(index, element);
    }

    public void setElementAt(E element, int index) {
        set(index, element);
    }

    public void removeElementAt(int index) {
        remove(index);
    }

    public boolean removeElement(Object element) {
        return remove(element);
    }

    public void removeAllElements() {
        clear();
    }

    public synchronized Iterator<E> iterator() {
        Iterator<E> walk = super.iterator();
        return new Iterator<E>() {
            private int next;
            /** It takes no monitor, so it orders nothing. */
            public boolean hasNext() {
                return next != list.size();
            }
            public E next() {
                synchronized (Vector.this) {
                    E element = walk.next();
                    next++;
                    return element;
                }
            }
            public void remove() {
                synchronized (Vector.this) {
                    walk.remove();
                    next--;
                }
            }
        };
    }

    public Enumeration<E> elements() {
        return new Enumeration<E>() {
            private int next;
            public boolean hasMoreElements() {
                return next < list.size();
            }
            public E nextElement() {
                synchronized (Vector.this) {
                    if (next >= size()) throw new NoSuchElementException("Vector Enumeration");
                    return get(next++);
                }
            }
        };
    }
}
