import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class WorkStealing {
    public static void main(String[] args) throws Exception {
        int n = 3;
        List<ConcurrentLinkedDeque<int[]>> deques = new ArrayList<>();
        for (int i = 0; i < n; i++) deques.add(new ConcurrentLinkedDeque<>());
        deques.get(0).push(new int[] {2, 20000});
        AtomicInteger pending = new AtomicInteger(1);
        Set<Integer> primes = ConcurrentHashMap.newKeySet();
        LongAccumulator largest = new LongAccumulator(Long::max, Long.MIN_VALUE);
        CyclicBarrier end = new CyclicBarrier(n + 1);
        for (int w = 0; w < n; w++) {
            int me = w;
            new Thread(() -> {
                try {
                    while (pending.get() > 0) {
                        int[] r = deques.get(me).pollFirst();
                        if (r == null && (r = deques.get(ThreadLocalRandom.current().nextInt(n)).pollLast()) == null) {
                            Thread.yield();
                            continue;
                        }
                        if (r[1] - r[0] > 200) {
                            int mid = (r[0] + r[1]) >>> 1;
                            pending.addAndGet(2);
                            deques.get(me).push(new int[] {r[0], mid});
                            deques.get(me).push(new int[] {mid, r[1]});
                        } else {
                        next:
                            for (int p = r[0]; p < r[1]; p++) {
                                for (int d = 2; d <= Math.sqrt(p); d++)
                                    if (p % d == 0) continue next;
                                primes.add(p);
                                largest.accumulate(p);
                            }
                        }
                        pending.decrementAndGet();
                    }
                    end.await();
                } catch (Exception e) {
                    throw new AssertionError(e);
                }
            }).start();
        }
        end.await();
        System.out.println(primes.size() + " " + largest.get() + " " + new TreeSet<>(primes).subSet(100, 130) + " "
                + Collections.max(primes));
    }
}
