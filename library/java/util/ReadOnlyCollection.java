package java.util;

import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A view of a collection that refuses every change. */
class ReadOnlyCollection<E> implements Collection<E>, Serializable {
    private final Collection<E> collection;

    ReadOnlyCollection(Collection<E> collection) {
        this.collection = Objects.requireNonNull(collection);
    }

    public int size() {
        return collection.size();
    }

    public boolean isEmpty() {
        return collection.isEmpty();
    }

    public boolean contains(Object element) {
        return collection.contains(element);
    }

    public boolean containsAll(Collection<?> others) {
        return collection.containsAll(others);
    }

    public Object[] toArray() {
        return collection.toArray();
    }

    public <T> T[] toArray(T[] array) {
        return collection.toArray(array);
    }

    public void forEach(Consumer<? super E> action) {
        collection.forEach(action);
    }

    public String toString() {
        return collection.toString();
    }

    public Iterator<E> iterator() {
        Iterator<E> walk = collection.iterator();
        return new Iterator<E>() {
            public boolean hasNext() {
                return walk.hasNext();
            }
            public E next() {
                return walk.next();
            }
            public void remove() {
                throw new UnsupportedOperationException();
            }
        };
    }

    public boolean add(E element) {
        throw new UnsupportedOperationException();
    }

    public boolean remove(Object element) {
        throw new UnsupportedOperationException();
    }

    public boolean addAll(Collection<? extends E> others) {
        throw new UnsupportedOperationException();
    }

    public boolean removeAll(Collection<?> others) {
        throw new UnsupportedOperationException();
    }

    public boolean retainAll(Collection<?> others) {
        throw new UnsupportedOperationException();
    }

    public boolean removeIf(Predicate<? super E> filter) {
        throw new UnsupportedOperationException();
    }

    public void clear() {
        throw new UnsupportedOperationException();
    }
}
