package java.util;

import jfence.internal.ArrayCopy;
import jfence.internal.Vm;
import jfence.internal.Walks;

/** Builds a collection on its iterator and size. */
public abstract class AbstractCollection<E> implements Collection<E> {
    protected AbstractCollection() {}

    public abstract Iterator<E> iterator();
    public abstract int size();

    public boolean isEmpty() {
        return size() == 0;
    }

    public boolean contains(Object element) {
        for (E each : this) {
            if (Objects.equals(element, each)) return true;
        }
        return false;
    }

    /** The size is only a guess, since another thread may change a concurrent collection. */
    public Object[] toArray() {
        Object[] all = new Object[size()];
        int count = 0;
        for (E each : this) {
            if (count == all.length) all = ArrayCopy.resized(all, count, 2 * count + 1);
            all[count++] = each;
        }
        return count == all.length ? all : ArrayCopy.resized(all, count, count);
    }

    public <T> T[] toArray(T[] array) {
        Object[] all = toArray();
        if (array.length < all.length) array = (T[]) Vm.newArray(array.getClass(), all.length);
        ArrayCopy.copy(all, 0, array, 0, all.length);
        if (array.length > all.length) array[all.length] = null;
        return array;
    }

    public boolean add(E element) {
        throw new UnsupportedOperationException();
    }

    public boolean remove(Object element) {
        return Walks.removeFirst(iterator(), element);
    }

    public boolean containsAll(Collection<?> others) {
        for (Object each : others) {
            if (!contains(each)) return false;
        }
        return true;
    }

    public boolean addAll(Collection<? extends E> others) {
        boolean any = false;
        for (E each : others) any |= add(each);
        return any;
    }

    public boolean removeAll(Collection<?> others) {
        Objects.requireNonNull(others);
        return removeIf(each -> others.contains(each));
    }

    public boolean retainAll(Collection<?> others) {
        Objects.requireNonNull(others);
        return removeIf(each -> !others.contains(each));
    }

    public void clear() {
        for (Iterator<E> walk = iterator(); walk.hasNext();) {
            walk.next();
            walk.remove();
        }
    }

    public String toString() {
        StringBuilder text = new StringBuilder().append('[');
        String separator = "";
        for (E each : this) {
            text.append(separator).append(each == this ? "(this Collection)" : String.valueOf(each));
            separator = ", ";
        }
        return text.append(']').toString();
    }
}
