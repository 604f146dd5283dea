import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;

/** Drives each map with seeded random operations. Every result, and the order of iteration, goes into a digest. */
public class RandomMaps {
    static final Random random = new Random(17);
    static boolean verbose;
    static int digest;

    /** Folds a result, or the kind of failure, into the digest. Any argument prints each one. */
    static void log(int operation, Supplier<Object> action) {
        String result;
        try {
            result = String.valueOf(action.get());
        } catch (RuntimeException e) {
            result = e.getClass().getName();
        }
        digest = 31 * digest + result.hashCode();
        if (verbose) System.out.println(operation + " " + result);
    }

    static Object step(Map<Integer, Integer> map, int operation, Integer key, Integer value) {
        switch (operation) {
            case 0, 1, 2, 3: return map.put(key, value);
            case 4: return map.get(key);
            case 5: return map.remove(key);
            case 6: return map.putIfAbsent(key, value);
            case 7: return map.computeIfAbsent(key, k -> value % 5 == 0 ? null : value);
            case 8: return map.computeIfPresent(key, (k, v) -> value % 3 == 0 ? null : v + 1);
            case 9: return map.compute(key, (k, v) -> value % 4 == 0 ? null : value);
            case 10: return map.merge(key, value, (a, b) -> a.equals(b) ? null : (a + b) % 10);
            case 11: return map.replace(key, value) + " " + map.replace(key, value, 3) + map.remove(key, 4);
            case 12: return map.getOrDefault(key, -1) + " " + map.containsKey(key) + map.containsValue(value);
            case 13: return map.keySet().removeIf(k -> k % 37 == value);
            case 14: return map.values().remove(value);
            case 15: return map.hashCode() + " " + map.equals(new TreeMap<>(map)) + map.size() + map.isEmpty();
            case 16: map.replaceAll((k, v) -> (v + 1) % 10); return map.values();
            case 17: return new HashMap<>(map) + " " + new HashSet<>(map.keySet());
            case 18:
                Map<Integer, Integer> more = new TreeMap<>();
                for (int i = 0; i < value; i++) more.put(key + 7 * i, i);
                map.putAll(more);
                return map;
            default:
                return map.entrySet().contains(Map.entry(key, value)) + " "
                        + map.entrySet().remove(Map.entry(key, value));
        }
    }

    static Object navigate(NavigableMap<Integer, Integer> map, int operation, int a, int b) {
        switch (operation) {
            case 0: return map.floorEntry(a) + " " + map.ceilingEntry(a) + map.lowerKey(a) + map.higherKey(a);
            case 1: return map.firstKey() + " " + map.lastEntry() + map.size();
            case 2: return a % 2 == 0 ? map.pollFirstEntry() : map.descendingKeySet().pollFirst();
            case 3: return map.put(a, b % 10) + " " + map.remove(b) + map;
            case 4: return map.descendingKeySet() + " " + map.navigableKeySet().headSet(a);
            default:
                NavigableMap<Integer, Integer> view = switch (operation) {
                    case 5 -> map.descendingMap();
                    case 6 -> map.headMap(a, b % 2 == 0);
                    case 7 -> map.tailMap(a, b % 2 == 0);
                    default -> map.subMap(a, a % 2 == 0, b, b % 3 == 0);
                };
                return view + " " + navigate(view, random.nextInt(9), random.nextInt(120), random.nextInt(120));
        }
    }

    static void drive(String name, IntFunction<Map<Integer, Integer>> maker) {
        digest = 0;
        for (int round = 0; round < 12; round++) {
            Map<Integer, Integer> map = maker.apply(round);
            for (int i = 0; i < 120; i++) {
                int operation = random.nextInt(20);
                int key = map instanceof NavigableMap ? random.nextInt(120) : random.nextInt(60) * 104729;
                int value = random.nextInt(10);
                log(operation, () -> step(map, operation, key, value));
                log(-1, () -> map);
                if (map instanceof TreeMap<Integer, Integer> tree)
                    log(-2, () -> navigate(tree, random.nextInt(9), random.nextInt(120), random.nextInt(120)));
            }
        }
        System.out.println(name + " " + digest);
    }

    public static void main(String[] args) {
        verbose = args.length > 0;
        drive("HashMap", round -> round % 2 == 0 ? new HashMap<>() : new HashMap<>(round - 1));
        drive("LinkedHashMap", round -> new LinkedHashMap<>(16, 0.75f, round % 2 == 0));
        drive("TreeMap", round -> round % 2 == 0 ? new TreeMap<>() : new TreeMap<>(Comparator.reverseOrder()));
        drive("Hashtable", round -> new Hashtable<>());
        drive("synchronizedMap", round -> Collections.synchronizedMap(new HashMap<>()));
        drive("ConcurrentSkipListMap", round -> new ConcurrentSkipListMap<>());
        drive("ConcurrentHashMap",
                round -> round % 2 == 0 ? new ConcurrentHashMap<>() : new ConcurrentHashMap<>(round));
    }
}
