import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Locks, queues and barriers under contention, with time-outs and interrupts. Each total is exact. */
public class Synchronizers {
    interface Work {
        void run(int id) throws Exception;
    }
    static int counter;

    static void together(int count, Work work) throws Exception {
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            int id = i;
            threads[i] = new Thread(() -> {
                try {
                    work.run(id);
                } catch (Exception e) {
                    e.printStackTrace(System.out);
                }
            });
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
    }

    static void exclude(String name, Lock lock) throws Exception {
        counter = 0;
        together(5, id -> {
            for (int i = 0; i < 400; i++) {
                if (id < 2)
                    lock.lock();
                else
                    while (!lock.tryLock(id * 10, TimeUnit.MICROSECONDS)) Thread.onSpinWait();
                int seen = counter;
                if (i % 16 == 0) Thread.yield();
                counter = seen + 1;
                lock.unlock();
            }
        });
        System.out.println(name + " " + counter);
    }

    static void pass(BlockingQueue<Integer> queue) throws Exception {
        LongAdder sum = new LongAdder();
        together(6, id -> {
            for (int i = 0; i < 300; i++) {
                if (id < 2) {
                    queue.put(i);
                } else if (id == 2) {
                    while (!queue.offer(i, 20, TimeUnit.MICROSECONDS)) Thread.onSpinWait();
                } else if (id == 3) {
                    sum.add(queue.take());
                } else {
                    Integer got;
                    do {
                        got = queue.poll(20, TimeUnit.MICROSECONDS);
                    } while (got == null);
                    sum.add(got);
                }
            }
        });
        System.out.println(queue.getClass().getSimpleName() + " " + sum + " " + queue);
    }

    static void readAndWrite(String name, ReadWriteLock lock) throws Exception {
        int[] pair = new int[2];
        AtomicInteger torn = new AtomicInteger();
        together(5, id -> {
            for (int i = 0; i < 400; i++) {
                Lock side = id < 2 ? lock.writeLock() : lock.readLock();
                side.lockInterruptibly();
                if (id < 2) {
                    pair[0]++;
                    if (i % 16 == 0) Thread.yield();
                    pair[1]++;
                } else if (pair[0] != pair[1]) {
                    torn.incrementAndGet();
                }
                side.unlock();
            }
        });
        System.out.println(name + " " + pair[1] + " " + torn);
    }

    public static void main(String[] args) throws Exception {
        exclude("barging", new ReentrantLock());
        exclude("fair", new ReentrantLock(true));
        exclude("write", new ReentrantReadWriteLock().writeLock());
        exclude("stamped", new StampedLock().asWriteLock());
        readAndWrite("barging", new ReentrantReadWriteLock());
        readAndWrite("fair", new ReentrantReadWriteLock(true));
        readAndWrite("stamped", new StampedLock().asReadWriteLock());
        pass(new ArrayBlockingQueue<>(2));
        pass(new ArrayBlockingQueue<>(1, true));
        pass(new LinkedBlockingQueue<>());
        pass(new LinkedBlockingDeque<>(3));
        pass(new PriorityBlockingQueue<>());
        pass(new SynchronousQueue<>());
        pass(new SynchronousQueue<>(true));
        pass(new LinkedTransferQueue<>());

        Semaphore permits = new Semaphore(3);
        AtomicInteger inside = new AtomicInteger();
        LongAccumulator most = new LongAccumulator(Math::max, 0);
        together(6, id -> {
            for (int i = 0; i < 300; i++) {
                int wanted = 1 + id % 3;
                permits.acquire(wanted);
                most.accumulate(inside.addAndGet(wanted));
                Thread.yield();
                inside.addAndGet(-wanted);
                permits.release(wanted);
            }
        });
        System.out.println("semaphore " + most + " " + permits.availablePermits());

        counter = 0;
        CyclicBarrier barrier = new CyclicBarrier(4, () -> counter++);
        LongAdder indexes = new LongAdder();
        together(4, id -> {
            for (int i = 0; i < 100; i++) indexes.add(barrier.await());
        });
        System.out.println("barrier " + counter + " " + indexes);

        Phaser root = new Phaser();
        Phaser[] leaves = {new Phaser(root, 2), new Phaser(root, 2)};
        together(4, id -> {
            for (int i = 0; i < 20 * id; i++) leaves[id % 2].arriveAndAwaitAdvance();
            leaves[id % 2].arriveAndDeregister();
        });
        System.out.println("phaser " + (root.getPhase() & Integer.MAX_VALUE) + " " + root.isTerminated());

        Exchanger<Integer> exchanger = new Exchanger<>();
        int[] received = new int[2];
        together(2, id -> {
            for (int i = 0; i < 200; i++) received[id] += exchanger.exchange(id + 1);
        });
        System.out.println("exchanger " + Arrays.toString(received));

        ConcurrentHashMap<Integer, Integer> map = new ConcurrentHashMap<>();
        Queue<Integer> queue = new ConcurrentLinkedQueue<>();
        LongAdder taken = new LongAdder();
        together(4, id -> {
            for (int i = 0; i < 3000; i++) {
                map.merge(i, 1, Integer::sum);
                map.computeIfAbsent(~(4 * i + id), k -> 0);
                if (i % 2 == 0) map.remove(~(4 * i + id));
                queue.add(i);
                taken.add(queue.remove());
                if (i % 500 == 0) queue.size();
            }
        });
        System.out.println(
                "map " + map.size() + " " + map.reduceValues(1, Integer::sum) + ", queue " + taken + " " + queue);

        ReentrantLock lock = new ReentrantLock();
        Condition never = lock.newCondition();
        Thread waiter = new Thread(() -> {
            lock.lock();
            lock.lock();
            try {
                never.await();
            } catch (InterruptedException e) {
                System.out.println("interrupted, holding " + lock.getHoldCount() + " " + Thread.interrupted());
            }
        });
        waiter.start();
        while (waiter.getState() != Thread.State.WAITING) Thread.yield();
        lock.lock();
        System.out.println(lock.getWaitQueueLength(never));
        waiter.interrupt();
        while (!lock.hasQueuedThread(waiter)) Thread.yield();
        System.out.println(lock.hasWaiters(never) + " " + lock.getQueueLength());
        lock.unlock();
    }
}
