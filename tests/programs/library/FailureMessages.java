import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** The exceptions that everyday mistakes give, with their messages. */
public class FailureMessages {
    enum Colour { RED, GREEN }

    static void show(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Throwable e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) {
        List<Integer> list = new ArrayList<>(List.of(1, 2, 3));
        show(() -> list.get(3));
        show(() -> list.set(-1, 0));
        show(() -> list.remove(7));
        show(() -> list.addAll(9, list));
        show(() -> list.subList(2, 1));
        show(() -> list.subList(0, 4));
        show(() -> list.subList(1, 2).get(1));
        show(() -> list.listIterator(5));
        show(() -> new LinkedList<>(list).get(3));
        show(() -> new LinkedList<>().removeFirst());
        show(() -> new ArrayDeque<>().pop());
        show(() -> new Stack<>().pop());
        show(() -> new Vector<>(list).get(5));
        show(() -> new PriorityQueue<>().remove());
        show(() -> List.of().get(0));
        show(() -> List.of(1).get(1));
        show(() -> List.of(1, 2, 3).get(3));
        show(() -> List.of(1).add(2));
        show(() -> Set.of(1, 1));
        show(() -> Map.of(1, 2, 1, 3));
        show(() -> Map.of(1, 2).put(1, 3));
        show(() -> Arrays.asList(1).add(2));
        show(() -> Arrays.asList(1).get(2));
        show(() -> Arrays.asList(1, 2).removeIf(x -> true));
        show(() -> Collections.emptyList().get(0));
        show(() -> Collections.singletonList(1).get(1));
        show(() -> Collections.max(new ArrayList<Integer>()));
        show(() -> new TreeMap<>().firstKey());
        show(() -> new TreeSet<>(list).headSet(2).add(5));
        show(() -> new TreeSet<>(list).subSet(3, 1));
        show(() -> new HashMap<>(-1));
        show(() -> new ArrayList<>(-1));
        show(() -> Optional.empty().get());
        show(() -> new ArrayBlockingQueue<>(1).addAll(list));
        show(() -> new CopyOnWriteArrayList<>(list).get(4));
        show(() -> new AtomicIntegerArray(2).get(2));
        show(() -> new Random().nextInt(0));
        show(() -> new CountDownLatch(-1));
        show(() -> Arrays.copyOfRange(new int[2], 2, 1));
        show(() -> Arrays.copyOfRange(new int[2], 3, 4));
        show(() -> Arrays.copyOf(new int[2], -1));
        show(() -> {
            Arrays.fill(new int[2], 0, 3, 1);
            return 0;
        });
        show(() -> {
            System.arraycopy(new int[2], 1, new int[2], 0, 2);
            return 0;
        });
        show(() -> "abc".charAt(3));
        show(() -> "abc".substring(4));
        show(() -> "abc".substring(2, 1));
        show(() -> "a".repeat(-1));
        show(() -> new StringBuilder("a").charAt(1));
        show(() -> new StringBuilder("a").deleteCharAt(1));
        show(() -> new StringBuilder("a").insert(3, "b"));
        show(() -> Integer.parseInt("12a"));
        show(() -> Integer.parseInt(""));
        show(() -> Integer.parseInt(null));
        show(() -> Integer.parseInt("99999999999"));
        show(() -> Integer.parseInt("z", 16));
        show(() -> Double.parseDouble("x"));
        show(() -> Double.parseDouble(""));
        show(() -> Byte.parseByte("200"));
        show(() -> Long.valueOf("1.0"));
        show(() -> Math.addExact(Integer.MAX_VALUE, 1));
        show(() -> Math.multiplyExact(Long.MAX_VALUE, 2));
        show(() -> Math.toIntExact(1L << 40));
        show(() -> 1 % args.length);
        show(() -> Math.floorDiv(1, 0));
        show(() -> String.format("%d", "a"));
        show(() -> String.format("%s %s", "a"));
        show(() -> String.format("%q", 1));
        show(() -> String.format("%.2f", 1));
        show(() -> Colour.valueOf("BLUE"));
        show(() -> Objects.requireNonNull(null, "name"));
        show(() -> Objects.checkIndex(5, 5));
        show(() -> (String) (Object) 1);
        show(() -> (Integer) (Object) Colour.RED == null);
        show(() -> (List<?>) (Object) new int[0]);
        show(() -> {
            ((Object[]) new String[1])[0] = 1;
            return 0;
        });
        show(() -> new int[args.length - 1]);
        show(() -> {
            new Object().wait();
            return 0;
        });
        show(() -> {
            new Object().notify();
            return 0;
        });
        show(() -> {
            new ReentrantLock().unlock();
            return 0;
        });
        show(() -> {
            new ReentrantReadWriteLock().readLock().unlock();
            return 0;
        });
        show(() -> {
            Thread.sleep(-1);
            return 0;
        });
        show(() -> {
            Thread.currentThread().start();
            return 0;
        });
        show(() -> new Scanner("").nextLine());
        show(() -> new Scanner("x").nextInt());
        show(() -> new StringTokenizer("").nextToken());
        show(() -> {
            Map<Integer, Integer> map = new HashMap<>();
            return map.computeIfAbsent(1, k -> map.computeIfAbsent(2, j -> 3));
        });
        show(() -> {
            Map<Integer, Integer> map = new ConcurrentHashMap<>();
            return map.computeIfAbsent(1, k -> map.computeIfAbsent(1, j -> 3));
        });
    }
}
