package java.util;

import java.io.Serializable;
import jfence.internal.Vm;

/** The keys of a {@link HashMap}. */
public class HashSet<E> extends AbstractSet<E> implements Set<E>, Cloneable, Serializable {
    /** Each key maps to "", which is merely not null. */
    HashMap<E, Object> map;

    HashSet(HashMap<E, Object> map) {
        this.map = map;
    }

    public HashSet() {
        map = new HashMap<>();
    }

    public HashSet(int capacity) {
        map = new HashMap<>(capacity);
    }

    public HashSet(int capacity, float loadFactor) {
        map = new HashMap<>(capacity, loadFactor);
    }

    public HashSet(Collection<? extends E> initial) {
        this(Math.max((int) (initial.size() / 0.75f) + 1, 16));
        addAll(initial);
    }

    public int size() {
        return map.size();
    }

    public boolean isEmpty() {
        return map.isEmpty();
    }

    public boolean contains(Object element) {
        return map.find(element) != null;
    }

    public boolean add(E element) {
        return map.store(element, "", false) == null;
    }

    public boolean remove(Object element) {
        return map.remove(element) != null;
    }

    public void clear() {
        map.clear();
    }

    public Iterator<E> iterator() {
        return map.keys();
    }

    public Object clone() {
        HashSet<E> copy = (HashSet<E>) Vm.copy(this);
        copy.map = (HashMap<E, Object>) map.clone();
        return copy;
    }
}
