// The work-stealing deque of Chase and Lev, with every access volatile.
import java.util.concurrent.atomic.*;
import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

public class Deque {
    static final int EMPTY = 0, ABORT = -1;

    final AtomicInteger top = new AtomicInteger(), bottom = new AtomicInteger();
    final AtomicReference<AtomicIntegerArray> array = new AtomicReference<>(new AtomicIntegerArray(2));

    void push(int task) {
        int b = bottom.get();
        int t = top.get();
        AtomicIntegerArray a = array.get();
        if (b - t == a.length()) a = grow(a, t, b);
        a.set(b % a.length(), task);
        bottom.set(b + 1);
    }

    private AtomicIntegerArray grow(AtomicIntegerArray old, int t, int b) {
        AtomicIntegerArray a = new AtomicIntegerArray(2 * old.length());
        for (int i = t; i < b; i++) a.set(i % a.length(), old.get(i % old.length()));
        array.set(a);
        return a;
    }

    int take() {
        int b = bottom.get() - 1;
        AtomicIntegerArray a = array.get();
        bottom.set(b);
        int t = top.get();
        if (t > b) {
            bottom.set(b + 1);
            return EMPTY;
        }
        int task = a.get(b % a.length());
        if (t == b) {
            if (!top.compareAndSet(t, t + 1)) task = EMPTY;
            bottom.set(b + 1);
        }
        return task;
    }

    int steal() {
        int t = top.get();
        int b = bottom.get();
        if (t >= b) return EMPTY;
        AtomicIntegerArray a = array.get();
        int task = a.get(t % a.length());
        return top.compareAndSet(t, t + 1) ? task : ABORT;
    }

    // Every outcome is acceptable, since `relax` allows no new one.
    @JCStressTest
    @State
    @Outcome(expect = Expect.ACCEPTABLE)
    public static class TakeAgainstSteals {
        final Deque deque = new Deque();

        @Actor public void owner(IIII_Result r) { deque.push(1); deque.push(2); r.r1 = deque.take(); r.r2 = deque.take(); }

        @Actor public void thief(IIII_Result r) { r.r3 = deque.steal(); r.r4 = deque.steal(); }
    }

    @JCStressTest
    @State
    @Outcome(expect = Expect.ACCEPTABLE)
    public static class GrowOrWrap {
        final Deque deque = new Deque();

        @Actor public void owner(III_Result r) { deque.push(1); deque.push(2); deque.push(3); r.r1 = deque.take(); }

        @Actor public void thief(III_Result r) { r.r2 = deque.steal(); r.r3 = deque.steal(); }
    }

    @JCStressTest
    @State
    @Outcome(expect = Expect.ACCEPTABLE)
    public static class TwoThieves {
        final Deque deque = new Deque();

        @Actor public void owner(III_Result r) { deque.push(1); deque.push(2); r.r1 = deque.take(); }

        @Actor public void first(III_Result r) { r.r2 = deque.steal(); }

        @Actor public void second(III_Result r) { r.r3 = deque.steal(); }
    }
}
