import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;

/** Drives each queue and set with seeded random operations. Every result goes into a digest. */
public class RandomQueues {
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

    static Object step(Collection<Integer> all, int operation, Integer value) {
        switch (operation) {
            case 0, 1, 2, 3: return all.add(value);
            case 4: return all.remove(value) + " " + all.contains(value + 1) + all.size();
            case 5: return all.removeIf(each -> each % 31 == value);
            case 6: return all.addAll(List.of(value, value / 2));
            case 7:
                for (Iterator<Integer> walk = all.iterator(); walk.hasNext();) {
                    if (walk.next() == value.intValue()) walk.remove();
                }
                return all.isEmpty();
            case 8:
                if (value == 0) all.clear();
                return Arrays.toString(all.toArray());
        }
        if (all instanceof Deque<Integer> deque) {
            switch (operation) {
                case 9: return deque.offerFirst(value);
                case 10: return deque.pollLast() + " " + deque.getLast() + deque.peekFirst();
                case 11: return deque.removeLastOccurrence(value) + " " + deque.descendingIterator().next();
            }
        }
        if (all instanceof Queue<Integer> queue)
            return operation % 2 == 0 ? queue.poll() + " " + queue.element() : queue.offer(value);
        if (all instanceof NavigableSet<Integer> set)
            return set.floor(value) + " " + set.tailSet(value, false).descendingSet() + set.headSet(value).remove(3)
                    + set.pollLast();
        return all.hashCode();
    }

    static void drive(Collection<Integer> all) {
        digest = 0;
        for (int i = 0; i < 800; i++) {
            int operation = random.nextInt(16);
            int value = random.nextInt(60);
            log(operation, () -> step(all, operation, value));
            log(-1, () -> all);
        }
        System.out.println(all.getClass().getSimpleName() + " " + digest);
    }

    public static void main(String[] args) {
        verbose = args.length > 0;
        drive(new ArrayDeque<>());
        drive(new LinkedList<>());
        drive(new PriorityQueue<>());
        drive(new HashSet<>());
        drive(new LinkedHashSet<>());
        drive(new TreeSet<>());
        drive(new ConcurrentLinkedQueue<>());
        drive(new ConcurrentLinkedDeque<>());
        drive(new ArrayBlockingQueue<>(12));
        drive(new LinkedBlockingQueue<>());
        drive(new LinkedBlockingDeque<>(12));
        drive(new PriorityBlockingQueue<>());
        drive(new LinkedTransferQueue<>());
        drive(new CopyOnWriteArraySet<>());
        drive(new CopyOnWriteArrayList<>());
        drive(new ConcurrentSkipListSet<>());
        drive(ConcurrentHashMap.newKeySet());
    }
}
