// A lock on the library's own WaitQueue. The test adds that class and Waiter, with every access made volatile.
import java.lang.invoke.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

public class QueuedLock {
    final WaitQueue queue = new WaitQueue();
    final AtomicInteger state = new AtomicInteger();
    int count;

    Waiter join() {
        Waiter waiter = new Waiter(Thread.currentThread(), false);
        queue.append(waiter).behind = waiter;
        return waiter;
    }

    boolean tryAs(Waiter waiter) {
        return queue.isFirst(waiter) && state.compareAndSet(0, 1);
    }

    /** An impatient thread gives up where another would park. */
    void add(boolean isPatient) {
        if (!state.compareAndSet(0, 1)) {
            Waiter waiter = join();
            while (!tryAs(waiter)) {
                if (!isPatient) {
                    queue.abandon(waiter);
                    return;
                }
                LockSupport.park();
                waiter.rearm();
            }
            queue.advance(waiter);
        }
        count++;
        unlock();
    }

    void unlock() {
        state.set(0);
        queue.wakeFirst();
    }

    @JCStressTest
    @State
    @Outcome(id = "2", expect = Expect.ACCEPTABLE)
    public static class Two {
        final QueuedLock lock = new QueuedLock();

        @Actor public void first() { lock.add(true); }

        @Actor public void second() { lock.add(true); }

        @Arbiter public void total(I_Result r) { r.r1 = lock.count; }
    }

    @JCStressTest
    @State
    @Outcome(id = {"1", "2"}, expect = Expect.ACCEPTABLE)
    public static class OneGivesUp {
        final QueuedLock lock = new QueuedLock();

        { lock.state.set(1); }

        @Actor public void first() { lock.add(false); }

        @Actor public void second() { lock.add(true); }

        @Actor public void holder() { lock.unlock(); }

        @Arbiter public void total(I_Result r) { r.r1 = lock.count; }
    }
}

class Handles {
    static VarHandle field(Class<?> holder, String name, Class<?> type) {
        try {
            return MethodHandles.privateLookupIn(holder, MethodHandles.lookup()).findVarHandle(holder, name, type);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }
}
