import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;

/** The collector may keep a few objects that stale words seem to point to, so this counts most, not all. */
public class References {
    public static void main(String[] args) throws InterruptedException {
        ReferenceQueue<int[]> queue = new ReferenceQueue<>();
        List<int[]> kept = new ArrayList<>();
        List<Reference<int[]>> weak = new ArrayList<>(), soft = new ArrayList<>();
        Map<int[], Integer> map = new WeakHashMap<>();
        CountDownLatch cleaned = new CountDownLatch(400);
        Cleaner cleaner = Cleaner.create();
        for (int i = 0; i < 1000; i++) {
            int[] value = {i};
            if (i % 2 == 0) kept.add(value);
            weak.add(new WeakReference<>(value, queue));
            soft.add(new SoftReference<>(new int[] {i}));
            map.put(value, i);
            cleaner.register(value, cleaned::countDown);
        }
        for (int i = 0; i < 100_000; i++) new WeakReference<>(new long[20]);
        System.gc();
        int queued = 0;
        while (queued < 400 && queue.remove(60_000) != null) queued++;
        boolean intact = true;
        for (int i = 0; i < 1000; i++) {
            int[] value = weak.get(i).get();
            intact &= (value == null ? i % 2 == 1 : value[0] == i) && soft.get(i).get()[0] == i;
        }
        System.out.println(queued + " " + intact + " " + cleaned.await(1, TimeUnit.MINUTES));
        System.out.println(map.keySet().containsAll(kept) + " " + (new ArrayList<>(map.keySet()).size() < 600));
    }
}
