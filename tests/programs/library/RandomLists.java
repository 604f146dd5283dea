import java.util.*;
import java.util.function.*;

/** Drives each list with seeded random operations. Every result goes into a digest. */
public class RandomLists {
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

    static Object step(List<Integer> list, int operation, int index, Integer value) {
        switch (operation) {
            case 0, 1, 2: return list.add(value);
            case 3: list.add(index, value); return list.size();
            case 4: return list.remove(index);
            case 5: return list.remove(value);
            case 6: return list.set(index, value) + " " + list.get(index);
            case 7: return list.indexOf(value) + " " + list.lastIndexOf(value) + list.contains(value);
            case 8: return list.addAll(index, List.of(value, 1, 2));
            case 9: return list.removeIf(each -> each % 13 == value);
            case 10: list.sort(Comparator.comparing(each -> each % 4)); return list.hashCode();
            case 11: return list.equals(new LinkedList<>(list)) + Arrays.toString(list.toArray(new Integer[index + 1]));
            case 12: return list.removeAll(Set.of(value)) + " " + list.containsAll(List.of(1, 2));
            case 13: list.replaceAll(each -> (each + 1) % 20); return list;
            case 14:
                Collections.rotate(list, value - 10);
                Collections.reverse(list);
                return Collections.max(list);
            case 15: Collections.shuffle(list, new Random(value)); return Collections.frequency(list, value);
            case 16:
                return step(list.subList(index, Math.min(list.size(), index + value)), random.nextInt(18),
                        random.nextInt(3), value);
            case 17:
                if (value < 3) list.clear();
                return list.isEmpty();
            case 18:
                for (Integer each : list) {
                    if (each.equals(value)) list.remove(each);
                }
                return list;
            default:
                ListIterator<Integer> walk = list.listIterator(index);
                for (int i = 0; i < 8; i++) {
                    int move = random.nextInt(6);
                    log(100 + move, () -> {
                        switch (move) {
                            case 0, 1: return walk.next();
                            case 2: return walk.previous();
                            case 3: walk.remove(); break;
                            case 4: walk.set(value); break;
                            default: walk.add(value);
                        }
                        return walk.nextIndex();
                    });
                }
                return walk.hasNext();
        }
    }

    static void drive(String name, List<Integer> list) {
        digest = 0;
        for (int i = 0; i < 1500; i++) {
            int operation = random.nextInt(20);
            int index = random.nextInt(list.size() + 2);
            int value = random.nextInt(20);
            log(operation, () -> step(list, operation, index, value));
            log(-1, () -> list);
        }
        System.out.println(name + " " + digest);
    }

    public static void main(String[] args) {
        verbose = args.length > 0;
        drive("ArrayList", new ArrayList<>());
        drive("LinkedList", new LinkedList<>());
        drive("synchronizedList", Collections.synchronizedList(new ArrayList<>()));
        drive("unmodifiableList", Collections.unmodifiableList(Arrays.asList(3, 1, 4, 1, 5)));
        drive("Vector", new Vector<>());
    }
}
