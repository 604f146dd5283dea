import java.util.concurrent.*;
import java.util.concurrent.locks.*;

public class Locks {
    static class Crossed {
        static final Lock lockA = new ReentrantLock(), lockB = new ReentrantLock();

        static void both(Lock first, Lock second) {
            first.lock();
            second.lock();
            second.unlock();
            first.unlock();
        }

        public static void main(String[] args) {
            new Thread(() -> both(lockB, lockA)).start();
            both(lockA, lockB);
        }
    }

    static class Upgrade {
        public static void main(String[] args) {
            ReadWriteLock cache = new ReentrantReadWriteLock();
            Thread reader = new Thread(() -> { cache.readLock().lock(); cache.readLock().unlock(); });
            reader.start();
            cache.readLock().lock();
            cache.writeLock().lock();
        }
    }

    static class Kept {
        public static void main(String[] args) throws Exception {
            Lock door = new ReentrantLock();
            Thread visitor = new Thread(() -> door.lock());
            visitor.start();
            visitor.join();
            door.lock();
        }
    }

    static class Starved {
        public static void main(String[] args) throws Exception {
            BlockingQueue<String> queue = new LinkedBlockingQueue<>();
            Thread producer = new Thread(() -> queue.add("item" + args.length));
            producer.start();
            queue.take();
            queue.take();
        }
    }

    static class Idle {
        public static void main(String[] args) throws Exception {
            ExecutorService pool = Executors.newFixedThreadPool(1);
            Future<Integer> answer = pool.submit(() -> 42);
            answer.get();
        }
    }

    static class Hasty {
        public static void main(String[] args) throws Exception {
            CountDownLatch done = new CountDownLatch(1);
            new Thread(done::countDown).start();
            assert done.await(5, TimeUnit.MILLISECONDS);
        }
    }

    static class Quiet {
        public static void main(String[] args) throws Exception {
            ExecutorService pool = Executors.newFixedThreadPool(1);
            CountDownLatch done = new CountDownLatch(1);
            pool.submit(() -> { Integer.parseInt("http"); done.countDown(); });
            done.await();
        }
    }
}
