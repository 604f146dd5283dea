package java.util;

/** A vector whose end is the top. */
public class Stack<E> extends Vector<E> {
    public Stack() {}

    public E push(E element) {
        add(element);
        return element;
    }

    private int top() {
        if (isEmpty()) throw new EmptyStackException();
        return size() - 1;
    }

    public synchronized E pop() {
        return remove(top());
    }

    public synchronized E peek() {
        return get(top());
    }

    public boolean empty() {
        return isEmpty();
    }

    public synchronized int search(Object element) {
        int index = lastIndexOf(element);
        return index < 0 ? -1 : size() - index;
    }
}
