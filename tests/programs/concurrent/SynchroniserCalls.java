import static java.util.concurrent.TimeUnit.*;

import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** The synchronisers' less common methods, where one answer is possible. Their contracts must give it too. */
public class SynchroniserCalls {
    static void show(Callable<?>... calls) {
        for (Callable<?> call : calls) {
            try {
                System.out.print(String.valueOf(call.call()).replaceAll("[A-Za-z.$0-9]+@[0-9a-f]+", "") + " ");
            } catch (Throwable thrown) {
                System.out.print(thrown.getClass().getSimpleName() + " ");
            }
        }
        System.out.println();
    }

    interface Step {
        void run() throws Exception;
    }

    static Callable<?> does(Step step) {
        return () -> {
            step.run();
            return "done";
        };
    }

    static final Callable<?> INTERRUPT = does(() -> Thread.currentThread().interrupt());

    static class Open extends ReentrantLock {
        String owner() {
            return getOwner() == null ? "nobody" : getOwner().getName();
        }
    }

    public static void main(String[] args) throws Exception {
        Open lock = new Open();
        Condition ready = lock.newCondition();
        show(does(lock::unlock), does(ready::signal), does(ready::await), lock::owner, lock::tryLock, does(lock::lock),
                lock::getHoldCount, lock::owner, () -> lock, () -> ready.await(0, SECONDS), () -> ready.awaitNanos(-5) <= 0,
                lock::getHoldCount, () -> lock.hasWaiters(ready), () -> lock.hasWaiters(new Open().newCondition()),
                INTERRUPT, does(ready::await), INTERRUPT, does(lock::lockInterruptibly), does(lock::unlock),
                does(lock::unlock), lock::isLocked, () -> lock);

        ReentrantReadWriteLock both = new ReentrantReadWriteLock();
        Lock reads = both.readLock(), writes = both.writeLock();
        show(writes::tryLock, writes::tryLock, reads::tryLock, () -> both, does(writes::unlock), does(writes::unlock),
                writes::tryLock, does(reads::lock), both::getReadHoldCount, both::getReadLockCount, both::isWriteLocked,
                reads::newCondition, does(reads::unlock), does(reads::unlock), does(reads::unlock), () -> writes);

        Semaphore permits = new Semaphore(-1);
        CountDownLatch latch = new CountDownLatch(1);
        show(permits::tryAcquire, permits::drainPermits, does(() -> permits.release(3)), () -> permits.tryAcquire(2),
                () -> permits, () -> permits.tryAcquire(-1), does(() -> permits.release(Integer.MAX_VALUE)),
                () -> latch.await(0, SECONDS), does(latch::countDown), does(latch::countDown), () -> latch, INTERRUPT,
                does(latch::await));

        LinkedBlockingDeque<Integer> deque = new LinkedBlockingDeque<>(5);
        deque.addAll(List.of(1, 2, 1, 3, 4));
        Iterator<Integer> walk = deque.iterator(), back = deque.descendingIterator();
        List<Integer> sink = new ArrayList<>();
        show(() -> deque.add(9), () -> deque.offerFirst(9), () -> deque.offer(null), walk::next, back::next,
                deque::takeFirst, deque::takeFirst, () -> deque.offer(5), walk::next, walk::next, does(walk::remove),
                () -> deque, back::next, walk::next, walk::next, walk::next, walk::hasNext, () -> deque.contains(null),
                () -> deque.toArray(new Integer[0]).length, () -> deque.removeIf(n -> n == 4),
                () -> deque.drainTo(sink, 1), () -> sink, deque::remainingCapacity, INTERRUPT, deque::take,
                deque::removeLast, deque::getFirst, () -> deque.poll(0, SECONDS));

        CompletableFuture<Integer> future = new CompletableFuture<>(), next = future.thenApply(n -> n + 1);
        CyclicBarrier barrier = new CyclicBarrier(2);
        show(future::getNumberOfDependents, () -> future.get(0, SECONDS), () -> future.complete(1), next::join,
                does(() -> future.obtrudeValue(null)), future::join, () -> future.cancel(true),
                does(() -> future.obtrudeException(new Error())), future::get, () -> barrier.await(0, SECONDS),
                barrier::isBroken, barrier::await, does(barrier::reset), barrier::getNumberWaiting);

        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, task -> null);
        ScheduledFuture<?> late = timer.schedule(() -> 1, 9, HOURS), soon = timer.schedule(() -> 2, 90, MINUTES);
        BlockingQueue<Runnable> due = timer.getQueue();
        show(() -> soon.getDelay(HOURS), () -> soon.compareTo(late), () -> due.peek() == soon, due::poll, due::size,
                () -> due.drainTo(new ArrayList<>()), () -> soon.cancel(false), does(timer::purge), timer::getTaskCount,
                () -> timer.shutdownNow().equals(List.of(late)), timer::isTerminated);
    }
}
