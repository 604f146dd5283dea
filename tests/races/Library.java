// *Two: passed under java aarch64
// LatchThree: passed under java aarch64
// QueueThree: passed under java aarch64
// MapThree: passed under java aarch64

import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** The library's own locks and collections. */
public class Library {
    @JCStressTest
    @Outcome(id = {"2"}, expect = Expect.ACCEPTABLE)
    @State
    public static class ReentrantTwo {
        final ReentrantLock lock = new ReentrantLock();
        int count;

        void increment() {
            lock.lock();
            count++;
            lock.unlock();
        }

        @Actor public void actor1() { increment(); }
        @Actor public void actor2() { increment(); }
        @Arbiter public void total(I_Result r) { r.r1 = count; }
    }

    @JCStressTest
    @Outcome(id = {"0, 0", "1, 1"}, expect = Expect.ACCEPTABLE)
    @State
    public static class StampedTwo {
        final StampedLock lock = new StampedLock();
        int x, y;

        void move() {
            long stamp = lock.writeLock();
            x++;
            y++;
            lock.unlockWrite(stamp);
        }

        @Actor public void reader(II_Result r) {
            long stamp = lock.tryOptimisticRead();
            r.r1 = x;
            r.r2 = y;
            if (lock.validate(stamp)) return;
            stamp = lock.readLock();
            r.r1 = x;
            r.r2 = y;
            lock.unlockRead(stamp);
        }

        @Actor public void actor1() { move(); }
    }

    @JCStressTest
    @Outcome(id = {"1"}, expect = Expect.ACCEPTABLE)
    @State
    public static class LatchTwo {
        final CountDownLatch latch = new CountDownLatch(1);
        final int[] done = new int[2];

        @Actor public void waiter(I_Result r) {
            try {
                latch.await();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            r.r1 = done[0] + done[1];
        }

        @Actor public void actor1() { done[0] = 1; latch.countDown(); }
    }

    @JCStressTest
    @Outcome(id = {"1, 1", "0, 2"}, expect = Expect.ACCEPTABLE)
    @State
    public static class QueueTwo {
        final ConcurrentLinkedQueue<int[]> queue = new ConcurrentLinkedQueue<>();

        @Actor public void actor1() { queue.offer(new int[] {1}); }

        @Actor public void consumer(II_Result r) {
            queue.offer(new int[] {1});
            int[] taken = queue.poll();
            r.r1 = taken == null ? 0 : taken[0];
        }

        @Arbiter public void rest(II_Result r) {
            for (int[] left : queue) r.r2 += left[0];
        }
    }

    @JCStressTest
    @Outcome(id = {"2, 3"}, expect = Expect.ACCEPTABLE)
    @State
    public static class MapTwo {
        final ConcurrentHashMap<Integer, Integer> map = new ConcurrentHashMap<>();

        void add(int key) {
            map.put(key, key);
            map.merge(0, 1, Integer::sum);
        }

        @Actor public void actor1() { add(1); }
        @Actor public void actor2() { add(2); }
        @Arbiter public void total(II_Result r) { r.r1 = map.get(0); r.r2 = map.size(); }
    }

    @JCStressTest
    @Outcome(id = {"3"}, expect = Expect.ACCEPTABLE)
    @State
    public static class ReentrantThree {
        final ReentrantLock lock = new ReentrantLock();
        int count;

        void increment() {
            lock.lock();
            count++;
            lock.unlock();
        }

        @Actor public void actor1() { increment(); }
        @Actor public void actor2() { increment(); }
        @Actor public void actor3() { increment(); }
        @Arbiter public void total(I_Result r) { r.r1 = count; }
    }

    @JCStressTest
    @Outcome(id = {"0, 0", "1, 1", "2, 2"}, expect = Expect.ACCEPTABLE)
    @State
    public static class StampedThree {
        final StampedLock lock = new StampedLock();
        int x, y;

        void move() {
            long stamp = lock.writeLock();
            x++;
            y++;
            lock.unlockWrite(stamp);
        }

        @Actor public void reader(II_Result r) {
            long stamp = lock.tryOptimisticRead();
            r.r1 = x;
            r.r2 = y;
            if (lock.validate(stamp)) return;
            stamp = lock.readLock();
            r.r1 = x;
            r.r2 = y;
            lock.unlockRead(stamp);
        }

        @Actor public void actor1() { move(); }
        @Actor public void actor2() { move(); }
    }

    @JCStressTest
    @Outcome(id = {"2"}, expect = Expect.ACCEPTABLE)
    @State
    public static class LatchThree {
        final CountDownLatch latch = new CountDownLatch(2);
        final int[] done = new int[2];

        @Actor public void waiter(I_Result r) {
            try {
                latch.await();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            r.r1 = done[0] + done[1];
        }

        @Actor public void actor1() { done[0] = 1; latch.countDown(); }
        @Actor public void actor2() { done[1] = 1; latch.countDown(); }
    }

    @JCStressTest
    @Outcome(id = {"0, 3", "1, 2", "2, 1"}, expect = Expect.ACCEPTABLE)
    @State
    public static class QueueThree {
        final ConcurrentLinkedQueue<int[]> queue = new ConcurrentLinkedQueue<>();

        @Actor public void actor1() { queue.offer(new int[] {1}); }
        @Actor public void actor2() { queue.offer(new int[] {2}); }

        @Actor public void consumer(II_Result r) {
            int[] taken = queue.poll();
            r.r1 = taken == null ? 0 : taken[0];
        }

        @Arbiter public void rest(II_Result r) {
            for (int[] left : queue) r.r2 += left[0];
        }
    }

    @JCStressTest
    @Outcome(id = {"3, 4"}, expect = Expect.ACCEPTABLE)
    @State
    public static class MapThree {
        final ConcurrentHashMap<Integer, Integer> map = new ConcurrentHashMap<>();

        void add(int key) {
            map.put(key, key);
            map.merge(0, 1, Integer::sum);
        }

        @Actor public void actor1() { add(1); }
        @Actor public void actor2() { add(2); }
        @Actor public void actor3() { add(3); }
        @Arbiter public void total(II_Result r) { r.r1 = map.get(0); r.r2 = map.size(); }
    }
}
