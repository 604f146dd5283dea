package java.util;

/** A view of a list from its end. */
final class ReversedList<E> extends AbstractList<E> {
    private final List<E> list;

    ReversedList(List<E> list) {
        this.list = list;
    }

    private int mirrored(int index) {
        int size = list.size();
        return size - 1 - Objects.checkIndex(index, size);
    }

    public int size() {
        return list.size();
    }

    public E get(int index) {
        return list.get(mirrored(index));
    }

    public E set(int index, E element) {
        return list.set(mirrored(index), element);
    }

    public E remove(int index) {
        return list.remove(mirrored(index));
    }

    public void add(int index, E element) {
        checkPosition(index);
        list.add(size() - index, element);
    }

    public boolean remove(Object element) {
        int index = list.lastIndexOf(element);
        if (index >= 0) list.remove(index);
        return index >= 0;
    }

    public void clear() {
        list.clear();
    }

    public void sort(Comparator<? super E> order) {
        list.sort(Collections.reverseOrder(order));
    }

    public List<E> reversed() {
        return list;
    }

    public Iterator<E> iterator() {
        return listIterator(0);
    }

    public ListIterator<E> listIterator(int index) {
        checkPosition(index);
        ListIterator<E> walk = list.listIterator(size() - index);
        return new ListIterator<E>() {
            public boolean hasNext() {
                return walk.hasPrevious();
            }

            public boolean hasPrevious() {
                return walk.hasNext();
            }

            public E next() {
                return walk.previous();
            }

            public E previous() {
                return walk.next();
            }

            public int nextIndex() {
                return size() - walk.nextIndex();
            }

            public int previousIndex() {
                return nextIndex() - 1;
            }

            public void remove() {
                walk.remove();
            }

            public void set(E element) {
                walk.set(element);
            }

            public void add(E element) {
                walk.add(element);
                walk.previous();
            }
        };
    }
}
