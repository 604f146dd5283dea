import java.util.*;
import java.util.concurrent.*;

/** Hash tables whose keys share few hash codes, compared with a tree after each few operations. */
public class CollidingKeys {
    static class Ordered implements Comparable<Ordered> {
        final int id;

        Ordered(int id) { this.id = id; }
        public int hashCode() { return id % 3 + (id % 5 << 20) + (id % 5 << 4); }
        public boolean equals(Object other) { return other instanceof Ordered ordered && ordered.id == id; }
        /** Some keys tie without being equal. */
        public int compareTo(Ordered other) { return Integer.compare(id / 30, other.id / 30); }
    }

    static class Derived extends Ordered {
        Derived(int id) { super(id); }
    }

    record Unordered(int id) {
        public int hashCode() { return id % 40 * 65537; }
    }

    record Foreign(int id) implements Comparable<String> {
        public int hashCode() { return 1; }
        public int compareTo(String other) { return 1; }
    }

    abstract static class Job implements Comparable<Job> {
        private static int made;
        private final int priority = made++ * 7919 % 1009;

        public int compareTo(Job other) { return priority - other.priority; }
    }

    /** Equal keys have other places in the order that it inherits. */
    static class Build extends Job {
        final int id;

        Build(int id) { this.id = id; }
        public int hashCode() { return 77; }
        public boolean equals(Object other) { return other instanceof Build build && build.id == id; }
    }

    static Object key(int id, boolean isLookUp) {
        if (id < 40) return new Build(id);
        if (id < 900) return isLookUp && id % 2 == 0 ? new Derived(id) : new Ordered(id);
        return id < 1100 ? new Unordered(id) : id < 1130 ? new Foreign(id) : (Object) ((long) id << 32 | id ^ id % 2);
    }

    static void exercise(Map<Object, Integer> map) {
        Random random = new Random(5);
        TreeMap<Integer, Integer> model = new TreeMap<>();
        int wrong = 0;
        for (int step = 1; step <= 12_000; step++) {
            int id = random.nextInt(1500), value = step;
            Object key = key(id, false);
            boolean agrees = switch (random.nextInt(7)) {
                case 0, 1 -> Objects.equals(map.put(key, value), model.put(id, value));
                case 2 -> Objects.equals(map.remove(key), model.remove(id));
                case 3 -> map.merge(key, 1, Integer::sum).equals(model.merge(id, 1, Integer::sum));
                case 4 -> map.computeIfAbsent(key, k -> value).equals(model.computeIfAbsent(id, k -> value));
                case 5 -> Objects.equals(map.compute(key, (k, v) -> v == null ? value : null), model.compute(id, (k, v) -> v == null ? value : null));
                default -> Objects.equals(map.get(key(id, true)), model.get(id));
            };
            if (step % 2000 == 0) {
                map.values().removeIf(v -> v % 3 == 0);
                model.values().removeIf(v -> v % 3 == 0);
                List<Integer> found = new ArrayList<>(map.values()), expected = new ArrayList<>(model.values());
                Collections.sort(found);
                Collections.sort(expected);
                agrees &= found.equals(expected);
            }
            if (!agrees || map.size() != model.size()) wrong++;
        }
        int size = map.size();
        map.clear();
        System.out.println(map.getClass().getSimpleName() + ": " + size + " left, " + wrong + " wrong, " + map + " " + map.get(key(1200, true)));
    }

    public static void main(String[] args) throws InterruptedException {
        exercise(new HashMap<>());
        exercise(new LinkedHashMap<>(16, 0.75f, true));
        exercise(new ConcurrentHashMap<>());

        ConcurrentHashMap<Long, Integer> shared = new ConcurrentHashMap<>();
        Runnable count = () -> {
            for (long x = 0; x < 60; x++)
                for (long y = 0; y < 60; y++) shared.merge(x << 32 | y, 1, Integer::sum);
        };
        Thread[] threads = {new Thread(count), new Thread(count), new Thread(count)};
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
        System.out.println(shared.size() + " " + new HashSet<>(shared.values()));
    }
}
