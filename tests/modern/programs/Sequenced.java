import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;

/** The ends and the reversed views of every kind of collection and map. */
public class Sequenced {
    static void show(Supplier<Object> work) {
        try { System.out.print(work.get() + " "); } catch (RuntimeException e) { System.out.print(e.getClass().getSimpleName() + " "); }
    }

    static void exercise(SequencedCollection<Integer> all) {
        SequencedCollection<Integer> back = all.reversed();
        for (SequencedCollection<Integer> view : List.of(all, back)) {
            show(() -> view + " " + view.getFirst() + view.getLast() + view.size() + view.contains(3));
            show(() -> { view.addFirst(view == all ? 7 : 3); return all; });
            show(() -> { view.addLast(8); return back; });
            show(() -> view.add(9) + " " + all);
            show(() -> view.removeFirst() + " " + view.removeLast() + " " + view.reversed());
            show(() -> view.remove((Object) 3) + " " + Arrays.toString(view.toArray()));
        }
        show(() -> { back.clear(); return all.isEmpty(); });
        show(all::getFirst);
        show(back::getFirst);
        show(all::removeLast);
        System.out.println();
    }

    static void exercise(SequencedMap<String, Integer> map) {
        SequencedMap<String, Integer> back = map.reversed();
        for (SequencedMap<String, Integer> view : List.of(map, back)) {
            show(() -> view + " " + view.firstEntry() + view.lastEntry() + view.get("c"));
            show(() -> view.putFirst("c", 0) + " " + view.putLast("z", 1) + " " + map);
            show(() -> view.sequencedKeySet().reversed() + " " + view.sequencedValues().getLast() + view.sequencedEntrySet().reversed().getFirst());
            show(() -> view.pollFirstEntry() + " " + view.pollLastEntry() + " " + view.put("m", 5) + map);
            show(() -> view.firstEntry().setValue(1));
        }
        show(() -> { back.clear(); return map.firstEntry() + " " + map.pollLastEntry(); });
        System.out.println();
    }

    public static void main(String[] args) {
        List<Integer> some = List.of(1, 2, 3, 4, 5, 6);
        for (SequencedCollection<Integer> all : List.<SequencedCollection<Integer>>of(some, new ArrayList<>(some), new LinkedList<>(some),
                new Vector<>(some), new CopyOnWriteArrayList<>(some), new ArrayDeque<>(some), new ConcurrentLinkedDeque<>(some),
                new LinkedHashSet<>(some), new TreeSet<>(some), Collections.synchronizedSortedSet(new TreeSet<>(some)))) {
            exercise(all);
        }
        TreeMap<String, Integer> letters = new TreeMap<>(Map.of("a", 1, "b", 2, "c", 3, "d", 4, "e", 5));
        exercise(new LinkedHashMap<>(letters));
        exercise(new TreeMap<>(letters));
        exercise(new ConcurrentSkipListMap<>(letters));
        exercise(Collections.synchronizedSortedMap(new TreeMap<>(letters)));

        List<Integer> list = new ArrayList<>(some), back = list.reversed();
        back.set(1, 50);
        back.add(2, 40);
        back.subList(0, 1).clear();
        ListIterator<Integer> walk = back.listIterator(1);
        walk.add(45);
        System.out.println(list + " " + walk.next() + " " + walk.nextIndex() + " " + back.indexOf(2) + " " + back.equals(new ArrayList<>(back)));
        back.sort(null);
        LinkedList<Integer> linked = new LinkedList<>(some).reversed();
        linked.push(0);
        linked.addAll(List.of(8, 9));
        System.out.println(list + " " + linked.poll() + linked.peek() + linked.get(1) + linked + linked.reversed());
        SortedSet<Integer> sorted = Collections.unmodifiableSortedSet(new TreeSet<>(some)).reversed();
        System.out.println(sorted.headSet(3) + " " + sorted.tailSet(3) + sorted.subSet(5, 2).last());
        var recent = new LinkedHashMap<Integer, Integer>(4, 0.75f, true) {
            protected boolean removeEldestEntry(Map.Entry<Integer, Integer> eldest) { return size() > 2; }
        };
        for (int n : some) { if (n % 3 == 0) recent.putFirst(n, n); else recent.putLast(n, n); }
        System.out.println(recent);
    }
}
