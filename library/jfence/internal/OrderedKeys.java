package jfence.internal;

import java.util.Comparator;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.SortedSet;

/** The keys of a navigable map, as a view or as a set in its own right. */
public class OrderedKeys<E> extends KeySet<E> implements NavigableSet<E> {
    private final NavigableMap<E, Object> map;
    /** If so, each key maps to "", which is merely not null. */
    private final boolean ownsMap;

    public OrderedKeys(NavigableMap<E, ?> map, boolean ownsMap) {
        super(map);
        this.map = (NavigableMap<E, Object>) map;
        this.ownsMap = ownsMap;
    }

    private NavigableSet<E> view(NavigableMap<E, Object> part) {
        return new OrderedKeys<E>(part, ownsMap);
    }

    private E keyOf(Map.Entry<E, Object> entry) {
        return entry == null ? null : entry.getKey();
    }

    public boolean add(E element) {
        if (!ownsMap) throw new UnsupportedOperationException();
        return map.putIfAbsent(element, "") == null;
    }

    public boolean remove(Object element) {
        return ownsMap ? map.remove(element) != null : super.remove(element);
    }

    public Comparator<? super E> comparator() {
        return map.comparator();
    }

    public E first() {
        return map.firstKey();
    }

    public E last() {
        return map.lastKey();
    }

    public E lower(E element) {
        return map.lowerKey(element);
    }

    public E floor(E element) {
        return map.floorKey(element);
    }

    public E ceiling(E element) {
        return map.ceilingKey(element);
    }

    public E higher(E element) {
        return map.higherKey(element);
    }

    public E pollFirst() {
        return keyOf(map.pollFirstEntry());
    }

    public E pollLast() {
        return keyOf(map.pollLastEntry());
    }

    public NavigableSet<E> descendingSet() {
        return view(map.descendingMap());
    }

    public Iterator<E> descendingIterator() {
        return descendingSet().iterator();
    }

    public NavigableSet<E> subSet(E from, boolean withFrom, E to, boolean withTo) {
        return view(map.subMap(from, withFrom, to, withTo));
    }

    public NavigableSet<E> headSet(E to, boolean inclusive) {
        return view(map.headMap(to, inclusive));
    }

    public NavigableSet<E> tailSet(E from, boolean inclusive) {
        return view(map.tailMap(from, inclusive));
    }

    public SortedSet<E> subSet(E from, E to) {
        return subSet(from, true, to, false);
    }

    public SortedSet<E> headSet(E to) {
        return headSet(to, false);
    }

    public SortedSet<E> tailSet(E from) {
        return tailSet(from, true);
    }
}
