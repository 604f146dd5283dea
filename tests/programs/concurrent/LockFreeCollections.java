import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;

/** Each concurrent collection beside a plain one that is given the same calls, and then under four threads. */
public class LockFreeCollections {
    static final Random random = new Random(7);

    static Object attempt(Supplier<Object> call) {
        try {
            return String.valueOf(call.get());
        } catch (RuntimeException e) {
            return e.getClass();
        }
    }

    static <T> void agree(String name, T own, T plain, List<BiFunction<T, Integer, Object>> calls) {
        for (int i = 0; i < 3000; i++) {
            int which = random.nextInt(calls.size()), n = random.nextInt(60);
            Object got = attempt(() -> calls.get(which).apply(own, n));
            Object wanted = attempt(() -> calls.get(which).apply(plain, n));
            if (!got.equals(wanted)) throw new AssertionError(name + " call " + which + ": " + got + ", not " + wanted);
        }
        System.out.println(name + " " + own);
    }

    static Object dropThirds(Iterator<Integer> walk) {
        List<Integer> seen = new ArrayList<>();
        while (walk.hasNext()) {
            seen.add(walk.next());
            if (seen.size() % 3 == 0) walk.remove();
        }
        return seen;
    }

    static void race(IntConsumer work) throws InterruptedException {
        Thread[] threads = new Thread[4];
        for (int i = 0; i < 4; i++) {
            int own = i;
            (threads[i] = new Thread(() -> work.accept(own))).start();
        }
        for (Thread thread : threads) thread.join();
    }

    public static void main(String[] args) throws Exception {
        List<BiFunction<NavigableMap<Integer, Integer>, Integer, Object>> onMaps = List.of((m, n) -> m.put(n, n % 7),
                (m, n) -> m.putIfAbsent(n, 1), (m, n) -> m.merge(n, 1, Integer::sum), (m, n) -> m.remove(n),
                (m, n) -> m.remove(n, 1), (m, n) -> m.get(n), (m, n) -> m.size(), (m, n) -> m.lowerEntry(n),
                (m, n) -> m.floorKey(n), (m, n) -> m.ceilingKey(n), (m, n) -> m.higherEntry(n),
                (m, n) -> m.lastEntry(), (m, n) -> n < 20 ? m.pollFirstEntry() : n < 40 ? m.pollLastEntry() : m,
                (m, n) -> m.headMap(11 + n % 39, n % 2 == 0), (m, n) -> m.tailMap(11 + n % 39, n % 2 == 0).descendingMap(),
                (m, n) -> m.subMap(11 + n % 39, n % 3 == 0, 30, n % 2 == 0).size());
        List<UnaryOperator<NavigableMap<Integer, Integer>>> views =
                List.of(m -> m, m -> m.descendingMap(), m -> m.subMap(10, false, 50, true).descendingMap());
        for (var view : views) {
            agree("map", view.apply(new ConcurrentSkipListMap<>()), view.apply(new TreeMap<>()), onMaps);
        }

        List<BiFunction<Deque<Integer>, Integer, Object>> onDeques = List.of((d, n) -> d.offerFirst(n),
                (d, n) -> d.offerLast(n), (d, n) -> d.add(n % 5), (d, n) -> d.pollFirst(), (d, n) -> d.removeLast(),
                (d, n) -> d.getFirst(), (d, n) -> d.peekLast(), (d, n) -> d.removeLastOccurrence(n % 5),
                (d, n) -> d.remove(n), (d, n) -> d.size(), (d, n) -> n > 5 ? d : dropThirds(d.descendingIterator()));
        agree("deque", new ConcurrentLinkedDeque<>(), new LinkedList<>(), onDeques);
        agree("blocking deque", new LinkedBlockingDeque<>(), new LinkedList<>(), onDeques);

        List<BiFunction<Queue<Integer>, Integer, Object>> onQueues = List.of((q, n) -> q.offer(n),
                (q, n) -> q.add(n % 5), (q, n) -> q.poll(), (q, n) -> q.peek(), (q, n) -> q.remove(n % 5),
                (q, n) -> q.size(), (q, n) -> n > 5 ? q : dropThirds(q.iterator()));
        agree("transfer queue", new LinkedTransferQueue<>(), new LinkedList<>(), onQueues);
        agree("linked queue", new ConcurrentLinkedQueue<>(), new LinkedList<>(), onQueues);
        agree("array queue", new ArrayBlockingQueue<>(999), new LinkedList<>(), onQueues);

        ConcurrentSkipListSet<Integer> set = new ConcurrentSkipListSet<>();
        ConcurrentLinkedDeque<Integer> deque = new ConcurrentLinkedDeque<>();
        AtomicLong inSet = new AtomicLong(), inDeque = new AtomicLong();
        race(own -> {
            Random numbers = new Random(own);
            for (int i = 0; i < 20_000; i++) {
                int n = numbers.nextInt(200);
                if (i % 2 == 0 ? set.add(n) : set.remove(n)) inSet.addAndGet(i % 2 == 0 ? n : -n);
                if (n % 4 < 2 && (n % 4 == 0 ? deque.offerFirst(n) : deque.offerLast(n))) inDeque.addAndGet(n);
                Integer taken = n % 4 == 2 ? deque.pollFirst() : n % 4 == 3 ? deque.pollLast() : null;
                if (taken != null) inDeque.addAndGet(-taken);
            }
        });
        boolean isSorted = new ArrayList<>(set).equals(new ArrayList<>(new TreeSet<>(new ArrayList<>(set))));
        for (int n : set) inSet.addAndGet(-n);
        for (int n : deque) inDeque.addAndGet(-n);
        System.out.println(isSorted + " " + (set.size() == set.toArray().length) + " " + inSet + " " + inDeque);

        for (BlockingQueue<Integer> queue : List.<BlockingQueue<Integer>>of(new LinkedTransferQueue<>(),
                     new SynchronousQueue<>(), new SynchronousQueue<>(true), new LinkedBlockingQueue<>(3))) {
            LongAdder sum = new LongAdder();
            race(own -> {
                try {
                    for (int i = 0; i < 500; i++) {
                        Integer taken = own == 2 ? queue.take() : null;
                        while (own == 3 && taken == null) taken = queue.poll(20, TimeUnit.MICROSECONDS);
                        if (own < 2) queue.put(i);
                        if (taken != null) sum.add(taken);
                    }
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            });
            System.out.println(sum + " " + queue.isEmpty());
        }

        Phaser root = new Phaser();
        Phaser[] children = {new Phaser(root, 2), new Phaser(root, 2)};
        race(own -> {
            for (int i = 0; i < 200; i++) {
                if (children[own / 2].arriveAndAwaitAdvance() != i + 1) throw new AssertionError(i);
            }
            children[own / 2].arriveAndDeregister();
        });
        System.out.println(root.isTerminated() + " " + root.getRegisteredParties());
    }
}
