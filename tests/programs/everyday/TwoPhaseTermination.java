import java.util.concurrent.*;
import java.util.concurrent.locks.*;

public class TwoPhaseTermination {
    public static void main(String[] args) throws Exception {
        ReentrantLock lock = new ReentrantLock();
        ThreadLocal<StringBuilder> log = ThreadLocal.withInitial(StringBuilder::new);
        lock.lock();
        Thread t = new Thread(() -> {
            try {
                lock.lockInterruptibly();
            } catch (InterruptedException e) {
                log.get().append("lock;");
                Thread.currentThread().interrupt();
            }
            LockSupport.park();
            log.get().append(Thread.interrupted()).append(';');
            try {
                log.get().append(lock.tryLock(1, TimeUnit.MILLISECONDS));
            } catch (InterruptedException e) {
                throw new Error(e);
            } finally {
                System.out.println(log.get());
                log.remove();
            }
        }, "monitor");
        t.start();
        while (!lock.hasQueuedThreads()) Thread.onSpinWait();
        System.out.println(
                lock.toString().substring(lock.toString().indexOf('[')) + lock.isHeldByCurrentThread() + lock.isFair());
        t.interrupt();
        t.join();
        lock.unlock();
        try {
            lock.newCondition().signal();
        } catch (IllegalMonitorStateException e) {
            System.out.println(e + " [" + log.get() + "]");
        }
        try {
            t.start();
        } catch (IllegalThreadStateException e) {
            System.out.println(e);
        }
        System.out.println(t + " " + Thread.currentThread() + Thread.currentThread().getId());
    }
}
