package java.util;

/** A window on a list. It fails once the list has changed shape behind its back. */
final class SubList<E> extends AbstractList<E> {
    private final AbstractList<E> whole;
    private final int offset;
    private int size;

    SubList(AbstractList<E> whole, int offset, int size) {
        this.whole = whole;
        this.offset = offset;
        this.size = size;
        modCount = whole.modCount;
    }

    public int size() {
        whole.checkUnchanged(modCount);
        return size;
    }

    private int outer(int index) {
        return offset + Objects.checkIndex(index, size());
    }

    private void resized(int change) {
        size += change;
        modCount = whole.modCount;
    }

    public E get(int index) {
        return whole.get(outer(index));
    }

    public E set(int index, E element) {
        return whole.set(outer(index), element);
    }

    public void add(int index, E element) {
        checkPosition(index);
        whole.add(offset + index, element);
        resized(1);
    }

    public E remove(int index) {
        E old = whole.remove(outer(index));
        resized(-1);
        return old;
    }

    protected void removeRange(int from, int to) {
        whole.checkUnchanged(modCount);
        whole.removeRange(offset + from, offset + to);
        resized(from - to);
    }

    public boolean addAll(Collection<? extends E> others) {
        return addAll(size, others);
    }
}
