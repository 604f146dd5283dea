import java.io.*;
import java.util.*;
import java.util.concurrent.*;

public class Inventory {
    static class Item implements Cloneable, Serializable {
        String name;
        List<String> tags = new ArrayList<>();

        Item(String name) {
            this.name = name;
        }

        @Override
        public Item clone() {
            try {
                Item i = (Item) super.clone();
                i.tags = new ArrayList<>(tags);
                return i;
            } catch (CloneNotSupportedException e) {
                throw new InternalError(e);
            }
        }

        @Override
        public boolean equals(Object o) {
            return o != null && getClass() == o.getClass() && Objects.equals(name, ((Item) o).name);
        }

        @Override
        public int hashCode() {
            return Objects.hash(name);
        }

        @Override
        public String toString() {
            return new StringJoiner(", ", Item.class.getSimpleName() + "[", "]")
                    .add("name='" + name + "'")
                    .add("tags=" + tags)
                    .toString();
        }
    }

    public static void main(String[] args) {
        Item a = new Item("bolt"), b = a.clone();
        b.tags.add("copy");
        Map<Item, Integer> byValue = new HashMap<>(), byIdentity = new IdentityHashMap<>();
        for (var m : List.of(byValue, byIdentity)) {
            m.put(a, 1);
            m.put(b, 2);
        }
        System.out.println(byValue + " " + byIdentity.size());
        a.name = "nut";
        System.out.println(byValue.get(a) + " " + byValue.containsValue(2));
        Hashtable<String, Integer> legacy = new Hashtable<>();
        legacy.put("one", 1);
        legacy.put("two", 2);
        legacy.put("three", 3);
        System.out.println(Collections.list(legacy.keys()));
        var either = args.length > 0 ? new ArrayBlockingQueue<Integer>(1) : new LinkedBlockingQueue<Integer>();
        either.add(1);
        for (var q : List.of(new ArrayBlockingQueue<Integer>(1), new LinkedBlockingQueue<Integer>()))
            System.out.println(q.offer(1) + " " + q.remainingCapacity());
        for (var s : List.of(new TreeSet<Integer>(), new ConcurrentSkipListSet<Integer>()))
            System.out.println(s.add(1) + " " + s.first());
        for (var m : List.of(new HashMap<Integer, Integer>(), new ConcurrentHashMap<Integer, Integer>(),
                     new TreeMap<Integer, Integer>(), new Hashtable<Integer, Integer>()))
            System.out.println(m.put(1, 1) + " " + m);
    }
}
