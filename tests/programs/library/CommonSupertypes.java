// Inferred types here must not name the library's helper classes, which the JDK lacks.
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.io.*;

public class CommonSupertypes {
    public static void main(String[] args) throws Exception {
        TreeSet<Integer> s = new TreeSet<>(List.of(1));
        Supplier<Integer> f = s::first;
        Function<TreeMap<Integer, Integer>, Object> g = TreeMap::firstEntry;
        var abq = new ArrayBlockingQueue<Integer>(1);
        Predicate<Integer> o = abq::offer;
        Function<AbstractMap.SimpleEntry<Integer, Integer>, Integer> k = AbstractMap.SimpleEntry::getKey;
        System.out.println(
                f.get() + " " + o.test(1) + g.apply(new TreeMap<>()) + k.apply(new AbstractMap.SimpleEntry<>(1, 2)));
        var e = args.length > 0 ? abq : new LinkedBlockingQueue<Integer>();
        e.add(1);
        for (var q : List.of(abq, new LinkedBlockingQueue<Integer>())) System.out.println(q.offer(1));
        for (var q : List.of(s, new ConcurrentSkipListSet<Integer>())) System.out.println(q.add(1));
        for (var q : List.of(new ArrayList<Integer>(), new CopyOnWriteArrayList<Integer>()))
            System.out.println(q.add(1));
        for (var q : List.of(new HashMap<Integer, Integer>(), new Hashtable<Integer, Integer>()))
            System.out.println(q.size());
    }
}
