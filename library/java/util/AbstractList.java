package java.util;

import jfence.internal.Walks;

/** Builds a list on access by index. */
public abstract class AbstractList<E> extends AbstractCollection<E> implements List<E> {
    protected transient int modCount;

    protected AbstractList() {}

    public abstract E get(int index);

    public boolean add(E element) {
        add(size(), element);
        return true;
    }

    public E set(int index, E element) {
        throw new UnsupportedOperationException();
    }

    public void add(int index, E element) {
        throw new UnsupportedOperationException();
    }

    public E remove(int index) {
        throw new UnsupportedOperationException();
    }

    public int indexOf(Object element) {
        int index = 0;
        for (E each : this) {
            if (Objects.equals(element, each)) return index;
            index++;
        }
        return -1;
    }

    public int lastIndexOf(Object element) {
        for (ListIterator<E> walk = listIterator(size()); walk.hasPrevious();) {
            if (Objects.equals(element, walk.previous())) return walk.nextIndex();
        }
        return -1;
    }

    public void clear() {
        removeRange(0, size());
    }

    protected void removeRange(int from, int to) {
        ListIterator<E> walk = listIterator(from);
        for (int i = from; i < to; i++) {
            walk.next();
            walk.remove();
        }
    }

    public boolean addAll(int index, Collection<? extends E> others) {
        checkPosition(index);
        Object[] added = others.toArray();
        ListIterator<E> walk = listIterator(index);
        for (Object each : added) walk.add((E) each);
        return added.length > 0;
    }

    final void checkPosition(int index) {
        if (index < 0 || index > size()) throw Walks.badIndex(index, size());
    }

    final void checkUnchanged(int expected) {
        if (modCount != expected) throw new ConcurrentModificationException();
    }

    public Iterator<E> iterator() {
        return new Cursor(0);
    }

    public ListIterator<E> listIterator() {
        return listIterator(0);
    }

    public ListIterator<E> listIterator(int index) {
        checkPosition(index);
        return new Cursor(index);
    }

    public List<E> subList(int from, int to) {
        if (from < 0) throw new IndexOutOfBoundsException("fromIndex = " + from);
        if (to > size()) throw new IndexOutOfBoundsException("toIndex = " + to);
        if (from > to) throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
        return new SubList<E>(this, from, to - from);
    }

    public boolean equals(Object other) {
        if (other == this) return true;
        if (!(other instanceof List<?> list)) return false;
        Iterator<?> theirs = list.iterator();
        for (E each : this) {
            if (!theirs.hasNext() || !Objects.equals(each, theirs.next())) return false;
        }
        return !theirs.hasNext();
    }

    public int hashCode() {
        int hash = 1;
        for (E each : this) hash = 31 * hash + Objects.hashCode(each);
        return hash;
    }

    private final class Cursor implements ListIterator<E> {
        private int next;
        private int returned = -1;
        private int expected = modCount;

        Cursor(int next) {
            this.next = next;
        }

        public boolean hasNext() {
            return next != size();
        }

        public boolean hasPrevious() {
            return next != 0;
        }

        public int nextIndex() {
            return next;
        }

        public int previousIndex() {
            return next - 1;
        }

        public E next() {
            E element = visit(next);
            next++;
            return element;
        }

        public E previous() {
            E element = visit(next - 1);
            next--;
            return element;
        }

        private E visit(int index) {
            checkUnchanged(expected);
            if (index < 0 || index >= size()) throw new NoSuchElementException();
            returned = index;
            return get(index);
        }

        private int returned() {
            if (returned < 0) throw new IllegalStateException();
            checkUnchanged(expected);
            return returned;
        }

        public void remove() {
            AbstractList.this.remove(returned());
            next = returned;
            returned = -1;
            expected = modCount;
        }

        public void set(E element) {
            AbstractList.this.set(returned(), element);
            expected = modCount;
        }

        public void add(E element) {
            checkUnchanged(expected);
            AbstractList.this.add(next, element);
            next++;
            returned = -1;
            expected = modCount;
        }
    }
}
