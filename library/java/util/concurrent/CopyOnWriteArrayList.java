package java.util.concurrent;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.RandomAccess;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import jfence.internal.ArrayCopy;
import jfence.internal.ReadOnlyCursor;

/** A list that never changes its array: a writer, holding a lock, publishes a changed copy. */
public class CopyOnWriteArrayList<E> implements List<E>, RandomAccess, Cloneable, Serializable {
    private final Object lock = new Object();
    /** Volatile, so that all threads agree on one order of reads and writes. Elements are then read plainly. */
    private volatile Object[] elements;

    public CopyOnWriteArrayList() {
        elements = new Object[0];
    }

    public CopyOnWriteArrayList(Collection<? extends E> initial) {
        elements = new ArrayList<E>(initial).toArray();
    }

    public CopyOnWriteArrayList(E[] initial) {
        elements = ArrayCopy.resized(initial, initial.length, initial.length);
    }

    private List<E> snapshot() {
        return Arrays.asList((E[]) elements);
    }

    private <T> T edit(Function<List<E>, T> change) {
        synchronized (lock) {
            List<E> copy = new ArrayList<E>(snapshot());
            T result = change.apply(copy);
            // Readers must not synchronise with a call that changed nothing.
            if (!Boolean.FALSE.equals(result)) elements = copy.toArray();
            return result;
        }
    }

    public int size() {
        return elements.length;
    }

    public E get(int index) {
        return (E) elements[index];
    }

    public boolean add(E element) {
        synchronized (lock) {
            Object[] old = elements;
            Object[] longer = ArrayCopy.resized(old, old.length, old.length + 1);
            longer[old.length] = element;
            elements = longer;
            return true;
        }
    }

    public E getFirst() {
        return snapshot().getFirst();
    }

    public E getLast() {
        return snapshot().getLast();
    }

    public E removeFirst() {
        synchronized (lock) {
            return List.super.removeFirst();
        }
    }

    public E removeLast() {
        synchronized (lock) {
            return List.super.removeLast();
        }
    }

    public boolean addIfAbsent(E element) {
        Object[] seen = elements;
        if (Arrays.asList(seen).contains(element)) return false;
        synchronized (lock) {
            return (elements == seen || !contains(element)) && add(element);
        }
    }

    public int addAllAbsent(Collection<? extends E> others) {
        List<E> absent = new ArrayList<E>(others);
        if (absent.isEmpty()) return 0;
        edit(copy -> {
            absent.removeIf(element -> copy.contains(element) || !copy.add(element));
            return !absent.isEmpty();
        });
        return absent.size();
    }

    public E set(int index, E element) {
        synchronized (lock) {
            Object[] copy = elements.clone();
            E old = (E) copy[index];
            copy[index] = element;
            elements = copy;
            return old;
        }
    }

    public void add(int index, E element) {
        addAll(index, Collections.singletonList(element));
    }

    public E remove(int index) {
        synchronized (lock) {
            E old = get(index);
            removeRange(index, index + 1);
            return old;
        }
    }

    private void removeRange(int from, int to) {
        edit(copy -> {
            copy.subList(from, to).clear();
            return copy;
        });
    }

    public boolean remove(Object element) {
        return contains(element) && edit(copy -> copy.remove(element));
    }

    public boolean addAll(Collection<? extends E> others) {
        List<E> added = new ArrayList<E>(others);
        return !added.isEmpty() && edit(copy -> copy.addAll(added));
    }

    public boolean addAll(int index, Collection<? extends E> others) {
        return edit(copy -> copy.addAll(index, others));
    }

    public boolean removeAll(Collection<?> others) {
        return edit(copy -> copy.removeAll(others));
    }

    public boolean retainAll(Collection<?> others) {
        return edit(copy -> copy.retainAll(others));
    }

    public boolean removeIf(Predicate<? super E> filter) {
        return edit(copy -> copy.removeIf(filter));
    }

    public void replaceAll(UnaryOperator<E> operator) {
        edit(copy -> {
            copy.replaceAll(operator);
            return copy;
        });
    }

    public void sort(Comparator<? super E> order) {
        edit(copy -> {
            copy.sort(order);
            return copy;
        });
    }

    public void clear() {
        synchronized (lock) {
            elements = new Object[0];
        }
    }

    public Object[] toArray() {
        return elements.clone();
    }

    public Object clone() {
        return new CopyOnWriteArrayList<E>(this);
    }

    public <T> T[] toArray(T[] array) {
        return snapshot().toArray(array);
    }

    public boolean isEmpty() {
        return size() == 0;
    }

    public boolean contains(Object element) {
        return indexOf(element) >= 0;
    }

    public boolean containsAll(Collection<?> others) {
        return snapshot().containsAll(others);
    }

    public boolean equals(Object other) {
        return other == this || snapshot().equals(other);
    }

    public int hashCode() {
        return snapshot().hashCode();
    }

    public String toString() {
        return snapshot().toString();
    }

    public int indexOf(Object element) {
        return snapshot().indexOf(element);
    }

    public int lastIndexOf(Object element) {
        return snapshot().lastIndexOf(element);
    }

    public Iterator<E> iterator() {
        return listIterator(0);
    }

    public ListIterator<E> listIterator() {
        return listIterator(0);
    }

    public ListIterator<E> listIterator(int index) {
        return new ReadOnlyCursor<E>(elements, index);
    }

    public List<E> subList(int from, int to) {
        return new ByIndex().subList(from, to);
    }

    private final class ByIndex extends AbstractList<E> {
        public int size() {
            return elements.length;
        }

        public E get(int index) {
            return CopyOnWriteArrayList.this.get(index);
        }

        public E set(int index, E element) {
            return CopyOnWriteArrayList.this.set(index, element);
        }

        public void add(int index, E element) {
            CopyOnWriteArrayList.this.add(index, element);
        }

        public E remove(int index) {
            return CopyOnWriteArrayList.this.remove(index);
        }

        protected void removeRange(int from, int to) {
            CopyOnWriteArrayList.this.removeRange(from, to);
        }
    }
}
