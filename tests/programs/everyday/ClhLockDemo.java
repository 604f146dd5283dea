import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

public class ClhLockDemo {
    static final class ClhLock implements Lock {
        static final class QNode {
            volatile boolean locked;
        }

        private volatile QNode tail = new QNode();
        private static final AtomicReferenceFieldUpdater<ClhLock, QNode> TAIL =
                AtomicReferenceFieldUpdater.newUpdater(ClhLock.class, QNode.class, "tail");
        private final ThreadLocal<QNode> mine = ThreadLocal.withInitial(QNode::new), pred = new ThreadLocal<>();

        public void lock() {
            QNode n = mine.get();
            n.locked = true;
            QNode p = TAIL.getAndSet(this, n);
            pred.set(p);
            while (p.locked) Thread.yield();
        }

        public void unlock() {
            mine.get().locked = false;
            mine.set(pred.get());
        }

        public void lockInterruptibly() {
            lock();
        }

        public boolean tryLock() {
            return false;
        }

        public boolean tryLock(long t, TimeUnit u) {
            return false;
        }

        public Condition newCondition() {
            throw new UnsupportedOperationException();
        }
    }

    volatile long total;
    volatile int hits;

    public static void main(String[] args) throws Exception {
        Lock lock = new ClhLock();
        ClhLockDemo d = new ClhLockDemo();
        int[] n = {0};
        AtomicLongFieldUpdater<ClhLockDemo> total = AtomicLongFieldUpdater.newUpdater(ClhLockDemo.class, "total");
        var hits = AtomicIntegerFieldUpdater.newUpdater(ClhLockDemo.class, "hits");
        Runnable r = () -> {
            for (int i = 0; i < 500; i++) {
                lock.lock();
                n[0]++;
                lock.unlock();
                total.accumulateAndGet(d, i, Long::sum);
                hits.incrementAndGet(d);
            }
        };
        List<Thread> threads = List.of(new Thread(r), new Thread(r), new Thread(r));
        threads.forEach(Thread::start);
        for (var t : threads) t.join();
        System.out.println(n[0] + " " + total.get(d) + " " + d.hits);
        try {
            AtomicIntegerFieldUpdater.newUpdater(ClhLockDemo.class, "total");
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
    }
}
