package java.util;

import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A view of a collection that holds a monitor during each call. */
class SynchronizedCollection<E> implements Collection<E>, Serializable {
    private final Collection<E> collection;
    final Object lock;

    /** A null lock stands for this view. */
    SynchronizedCollection(Collection<E> collection, Object lock) {
        this.collection = Objects.requireNonNull(collection);
        this.lock = lock == null ? this : lock;
    }

    public int size() {
        synchronized (lock) {
            return collection.size();
        }
    }

    public boolean isEmpty() {
        synchronized (lock) {
            return collection.isEmpty();
        }
    }

    public boolean contains(Object element) {
        synchronized (lock) {
            return collection.contains(element);
        }
    }

    public boolean containsAll(Collection<?> others) {
        synchronized (lock) {
            return collection.containsAll(others);
        }
    }

    public Object[] toArray() {
        synchronized (lock) {
            return collection.toArray();
        }
    }

    public <T> T[] toArray(T[] array) {
        synchronized (lock) {
            return collection.toArray(array);
        }
    }

    public void forEach(Consumer<? super E> action) {
        synchronized (lock) {
            collection.forEach(action);
        }
    }

    public String toString() {
        synchronized (lock) {
            return collection.toString();
        }
    }

    public boolean add(E element) {
        synchronized (lock) {
            return collection.add(element);
        }
    }

    public boolean remove(Object element) {
        synchronized (lock) {
            return collection.remove(element);
        }
    }

    public boolean addAll(Collection<? extends E> others) {
        synchronized (lock) {
            return collection.addAll(others);
        }
    }

    public boolean removeAll(Collection<?> others) {
        synchronized (lock) {
            return collection.removeAll(others);
        }
    }

    public boolean retainAll(Collection<?> others) {
        synchronized (lock) {
            return collection.retainAll(others);
        }
    }

    public boolean removeIf(Predicate<? super E> filter) {
        synchronized (lock) {
            return collection.removeIf(filter);
        }
    }

    public void clear() {
        synchronized (lock) {
            collection.clear();
        }
    }

    /** The caller holds the monitor while it iterates. */
    public Iterator<E> iterator() {
        return collection.iterator();
    }
}
