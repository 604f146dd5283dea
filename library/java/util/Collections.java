package java.util;

import java.io.Serializable;
import jfence.internal.KeySet;
import jfence.internal.Orders;
import jfence.internal.ReadOnlyCursor;
import jfence.internal.Walks;

/** Algorithms on collections, and wrappers around them. */
public class Collections {
    private Collections() {}

    private static final class Empty {
        static final List<Object> LIST = new Copies<Object>(0, null);
    }

    private static final class Copies<E> extends AbstractList<E> implements RandomAccess, Serializable {
        private final int count;
        private final E element;

        Copies(int count, E element) {
            this.count = count;
            this.element = element;
        }

        public int size() {
            return count;
        }

        public E get(int index) {
            if (index < 0 || index >= count)
                throw count == 0 ? new IndexOutOfBoundsException("Index: " + index) : Walks.badIndex(index, count);
            return element;
        }

        public void sort(Comparator<? super E> order) {}
    }

    public static <T> List<T> emptyList() {
        return (List<T>) Empty.LIST;
    }

    public static <T> Set<T> emptySet() {
        return new ReadOnlySet<T>(new HashSet<T>());
    }

    public static <K, V> Map<K, V> emptyMap() {
        return new ReadOnlyMap<K, V>(new HashMap<K, V>());
    }

    public static <T> Iterator<T> emptyIterator() {
        return emptyListIterator();
    }

    public static <T> ListIterator<T> emptyListIterator() {
        return new ReadOnlyCursor<T>(new Object[0], 0);
    }

    public static <T> Enumeration<T> emptyEnumeration() {
        return enumeration(Collections.<T>emptyList());
    }

    public static <T> List<T> singletonList(T element) {
        return new Copies<T>(1, element);
    }

    public static <T> Set<T> singleton(T element) {
        Set<T> set = new HashSet<>();
        set.add(element);
        return new ReadOnlySet<T>(set);
    }

    public static <K, V> Map<K, V> singletonMap(K key, V value) {
        Map<K, V> map = new HashMap<>();
        map.put(key, value);
        return new ReadOnlyMap<K, V>(map);
    }

    public static <T> List<T> nCopies(int count, T element) {
        if (count < 0) throw new IllegalArgumentException("List length = " + count);
        return new Copies<T>(count, element);
    }

    public static <T> Collection<T> unmodifiableCollection(Collection<? extends T> inner) {
        return new ReadOnlyCollection<T>((Collection<T>) inner);
    }

    public static <T> Collection<T> synchronizedCollection(Collection<T> inner) {
        return new SynchronizedCollection<T>(inner, null);
    }

    public static <T> List<T> unmodifiableList(List<? extends T> inner) {
        return new ReadOnlyList<T>((List<T>) inner);
    }

    public static <T> List<T> synchronizedList(List<T> inner) {
        return new SynchronizedList<T>(inner, null);
    }

    public static <T> Set<T> unmodifiableSet(Set<? extends T> inner) {
        return new ReadOnlySet<T>((Set<T>) inner);
    }

    public static <T> Set<T> synchronizedSet(Set<T> inner) {
        return new SynchronizedSet<T>(inner, null);
    }

    public static <K, V> Map<K, V> unmodifiableMap(Map<? extends K, ? extends V> inner) {
        return new ReadOnlyMap<K, V>((Map<K, V>) inner);
    }

    public static <K, V> Map<K, V> synchronizedMap(Map<K, V> inner) {
        return new SynchronizedMap<K, V>(inner, null);
    }

    public static <T> SortedSet<T> synchronizedSortedSet(SortedSet<T> inner) {
        return new SynchronizedSortedSet<T>(inner, null);
    }

    public static <K, V> SortedMap<K, V> synchronizedSortedMap(SortedMap<K, V> inner) {
        return new SynchronizedSortedMap<K, V>(inner, null);
    }

    public static <T> NavigableSet<T> unmodifiableNavigableSet(NavigableSet<T> inner) {
        return new ReadOnlyNavigableSet<T>(inner);
    }

    public static <K, V> NavigableMap<K, V> unmodifiableNavigableMap(NavigableMap<K, ? extends V> inner) {
        return new ReadOnlyNavigableMap<K, V>((NavigableMap<K, V>) inner);
    }

    public static <T> SortedSet<T> emptySortedSet() {
        return emptyNavigableSet();
    }

    public static <T> NavigableSet<T> emptyNavigableSet() {
        return new ReadOnlyNavigableSet<T>(new TreeSet<T>());
    }

    public static <K, V> SortedMap<K, V> emptySortedMap() {
        return emptyNavigableMap();
    }

    public static <K, V> NavigableMap<K, V> emptyNavigableMap() {
        return new ReadOnlyNavigableMap<K, V>(new TreeMap<K, V>());
    }

    public static <T> SortedSet<T> unmodifiableSortedSet(SortedSet<T> inner) {
        return new ReadOnlySortedSet<T>(inner);
    }

    public static <K, V> SortedMap<K, V> unmodifiableSortedMap(SortedMap<K, ? extends V> inner) {
        return new ReadOnlySortedMap<K, V>((SortedMap<K, V>) inner);
    }

    public static <E> Set<E> newSetFromMap(Map<E, Boolean> map) {
        if (!map.isEmpty()) throw new IllegalArgumentException("Map is non-empty");
        return new KeySet<E>(map) {
            public boolean add(E element) {
                return map.put(element, Boolean.TRUE) == null;
            }
            public boolean remove(Object element) {
                return map.remove(element) != null;
            }
        };
    }

    public static <T> Enumeration<T> enumeration(Collection<T> elements) {
        Iterator<T> walk = elements.iterator();
        return new Enumeration<T>() {
            public boolean hasMoreElements() {
                return walk.hasNext();
            }
            public T nextElement() {
                return walk.next();
            }
        };
    }

    public static <T> ArrayList<T> list(Enumeration<T> elements) {
        ArrayList<T> list = new ArrayList<>();
        while (elements.hasMoreElements()) list.add(elements.nextElement());
        return list;
    }

    public static <T> Comparator<T> reverseOrder() {
        return Orders.reverse(null);
    }

    public static <T> Comparator<T> reverseOrder(Comparator<T> order) {
        return Orders.reverse(order);
    }

    public static <T extends Comparable<? super T>> void sort(List<T> list) {
        list.sort(null);
    }

    public static <T> void sort(List<T> list, Comparator<? super T> order) {
        list.sort(order);
    }

    public static <T> int binarySearch(List<? extends Comparable<? super T>> list, T key) {
        return search((List<Object>) (Object) list, 0, list.size(), key, null);
    }

    public static <T> int binarySearch(List<? extends T> list, T key, Comparator<? super T> order) {
        return search((List<T>) list, 0, list.size(), key, order);
    }

    static <T> int search(List<T> list, int from, int to, T key, Comparator<? super T> order) {
        while (from < to) {
            int middle = (from + to - 1) >>> 1;
            int side = Orders.compare(order, list.get(middle), key);
            if (side == 0) return middle;
            if (side < 0)
                from = middle + 1;
            else
                to = middle;
        }
        return ~from;
    }

    /** Sets the list's elements, from its start. */
    static void overwrite(List<?> list, Object[] elements) {
        List<Object> target = (List<Object>) list;
        if (list instanceof RandomAccess) {
            for (int i = 0; i < elements.length; i++) target.set(i, elements[i]);
            return;
        }
        ListIterator<Object> walk = target.listIterator();
        for (Object each : elements) {
            walk.next();
            walk.set(each);
        }
    }

    private static void swap(Object[] array, int i, int j) {
        Object held = array[i];
        array[i] = array[j];
        array[j] = held;
    }

    public static void swap(List<?> list, int i, int j) {
        List<Object> target = (List<Object>) list;
        Object held = target.get(i);
        target.set(i, target.set(j, held));
    }

    public static void reverse(List<?> list) {
        Object[] all = list.toArray();
        for (int i = 0; i < all.length / 2; i++) swap(all, i, all.length - 1 - i);
        if (all.length > 1) overwrite(list, all);
    }

    public static void shuffle(List<?> list) {
        shuffle(list, new Random());
    }

    public static void shuffle(List<?> list, Random random) {
        Object[] all = list.toArray();
        for (int last = all.length - 1; last > 0; last--) swap(all, last, random.nextInt(last + 1));
        if (all.length > 1) overwrite(list, all);
    }

    public static void rotate(List<?> list, int distance) {
        Object[] all = list.toArray();
        Object[] turned = new Object[all.length];
        for (int i = 0; i < all.length; i++) turned[Math.floorMod((long) i + distance, all.length)] = all[i];
        overwrite(list, turned);
    }

    public static <T> void fill(List<? super T> list, T element) {
        overwrite(list, nCopies(list.size(), element).toArray());
    }

    public static <T> void copy(List<? super T> target, List<? extends T> source) {
        if (source.size() > target.size()) throw new IndexOutOfBoundsException("Source does not fit in dest");
        overwrite(target, source.toArray());
    }

    public static <T> boolean replaceAll(List<T> list, T old, T replacement) {
        boolean any = false;
        for (ListIterator<T> walk = list.listIterator(); walk.hasNext();) {
            if (Objects.equals(old, walk.next())) {
                walk.set(replacement);
                any = true;
            }
        }
        return any;
    }

    public static int indexOfSubList(List<?> list, List<?> part) {
        for (int i = 0; i + part.size() <= list.size(); i++) {
            if (part.equals(list.subList(i, i + part.size()))) return i;
        }
        return -1;
    }

    public static int lastIndexOfSubList(List<?> list, List<?> part) {
        for (int i = list.size() - part.size(); i >= 0; i--) {
            if (part.equals(list.subList(i, i + part.size()))) return i;
        }
        return -1;
    }

    public static <T extends Object & Comparable<? super T>> T min(Collection<? extends T> elements) {
        return Collections.<T>extreme(elements, null, false);
    }

    public static <T extends Object & Comparable<? super T>> T max(Collection<? extends T> elements) {
        return Collections.<T>extreme(elements, null, true);
    }

    public static <T> T min(Collection<? extends T> elements, Comparator<? super T> order) {
        return Collections.<T>extreme(elements, order, false);
    }

    public static <T> T max(Collection<? extends T> elements, Comparator<? super T> order) {
        return Collections.<T>extreme(elements, order, true);
    }

    private static <T> T extreme(Collection<? extends T> elements, Comparator<? super T> order, boolean greatest) {
        Iterator<? extends T> walk = elements.iterator();
        T best = walk.next();
        while (walk.hasNext()) {
            T next = walk.next();
            int side = Orders.compare(order, next, best);
            if (greatest ? side > 0 : side < 0) best = next;
        }
        return best;
    }

    public static int frequency(Collection<?> elements, Object wanted) {
        int count = 0;
        for (Object each : elements) {
            if (Objects.equals(wanted, each)) count++;
        }
        return count;
    }

    public static boolean disjoint(Collection<?> a, Collection<?> b) {
        boolean searchesFirst = a instanceof Set;
        for (Object each : searchesFirst ? b : a) {
            if ((searchesFirst ? a : b).contains(each)) return false;
        }
        return true;
    }

    @SafeVarargs
    public static <T> boolean addAll(Collection<? super T> target, T... elements) {
        boolean any = false;
        for (T each : elements) any |= target.add(each);
        return any;
    }
}
