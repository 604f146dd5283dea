package java.util;

import java.io.Serializable;
import java.util.function.UnaryOperator;

/** A view of a list that holds a monitor during each call. */
class SynchronizedList<E> extends SynchronizedCollection<E> implements List<E>, Serializable {
    private final List<E> list;

    SynchronizedList(List<E> list, Object lock) {
        super(list, lock);
        this.list = list;
    }

    public boolean equals(Object other) {
        synchronized (lock) {
            return other == this || list.equals(other);
        }
    }

    public int hashCode() {
        synchronized (lock) {
            return list.hashCode();
        }
    }

    public E get(int index) {
        synchronized (lock) {
            return list.get(index);
        }
    }

    public int indexOf(Object element) {
        synchronized (lock) {
            return list.indexOf(element);
        }
    }

    public int lastIndexOf(Object element) {
        synchronized (lock) {
            return list.lastIndexOf(element);
        }
    }

    public E set(int index, E element) {
        synchronized (lock) {
            return list.set(index, element);
        }
    }

    public void add(int index, E element) {
        synchronized (lock) {
            list.add(index, element);
        }
    }

    public E remove(int index) {
        synchronized (lock) {
            return list.remove(index);
        }
    }

    public boolean addAll(int index, Collection<? extends E> others) {
        synchronized (lock) {
            return list.addAll(index, others);
        }
    }

    public void replaceAll(UnaryOperator<E> operator) {
        synchronized (lock) {
            list.replaceAll(operator);
        }
    }

    public void sort(Comparator<? super E> order) {
        synchronized (lock) {
            list.sort(order);
        }
    }

    public ListIterator<E> listIterator() {
        return list.listIterator();
    }

    public ListIterator<E> listIterator(int index) {
        return list.listIterator(index);
    }

    public List<E> subList(int from, int to) {
        synchronized (lock) {
            return new SynchronizedList<E>(list.subList(from, to), lock);
        }
    }
}
