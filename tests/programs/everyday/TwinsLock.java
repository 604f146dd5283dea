import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

public class TwinsLock {
    private static final class Sync extends AbstractQueuedSynchronizer {
        Sync(int n) {
            setState(n);
        }

        @Override
        public int tryAcquireShared(int reduce) {
            for (;;) {
                int now = getState(), next = now - reduce;
                if (next < 0 || compareAndSetState(now, next)) return next;
            }
        }

        @Override
        public boolean tryReleaseShared(int add) {
            for (;;) {
                int now = getState();
                if (compareAndSetState(now, now + add)) return true;
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Sync sync = new Sync(2);
        sync.acquireShared(2);
        List<Thread> threads = new Vector<>();
        AtomicIntegerArray done = new AtomicIntegerArray(3);
        for (int i = 0; i < 3; i++) {
            int id = i;
            Thread t = new Thread("w" + i) {
                @Override
                public void run() {
                    try {
                        sync.acquireSharedInterruptibly(1);
                        done.set(id, 1);
                    } catch (InterruptedException e) {
                        done.lazySet(id, -1);
                    }
                }
            };
            threads.add(t);
            t.start();
            while (sync.getQueueLength() <= i) Thread.sleep(1);
        }
        System.out.println(sync.getQueuedThreads() + " " + sync.getFirstQueuedThread().getName() + " "
                + sync.hasQueuedPredecessors() + " " + sync.hasContended() + " " + sync.tryAcquireSharedNanos(1, 1000));
        threads.get(0).interrupt();
        threads.get(0).join();
        System.out.println(sync.getSharedQueuedThreads().size());
        sync.releaseShared(2);
        for (Thread t : threads) t.join();
        System.out.println(done + " " + sync.hasQueuedThreads() + " " + sync.toString().replaceAll("@\\w+", ""));
        CyclicBarrier barrier = new CyclicBarrier(2);
        try {
            barrier.await(1, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            System.out.println(barrier.isBroken());
        }
        try {
            barrier.await();
        } catch (BrokenBarrierException e) {
            barrier.reset();
            System.out.println(e + " " + barrier.isBroken());
        }
    }
}
