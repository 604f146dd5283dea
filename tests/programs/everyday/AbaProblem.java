import java.lang.invoke.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;

public class AbaProblem {
    static final VarHandle STATE;
    static volatile int state;
    static {
        try {
            STATE = MethodHandles.lookup()
                            .in(AbaProblem.class)
                            .findStaticVarHandle(AbaProblem.class, "state", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    public static void main(String[] args) throws Exception {
        AtomicReference<String> plain = new AtomicReference<>("A");
        AtomicStampedReference<String> stamped = new AtomicStampedReference<>("A", 0);
        SynchronousQueue<Boolean> meet = new SynchronousQueue<>();
        int stamp = stamped.getStamp();
        Thread t = new Thread(() -> {
            plain.compareAndSet("A", "B");
            plain.updateAndGet(s -> "A");
            stamped.compareAndSet("A", "B", 0, 1);
            stamped.set("A", 2);
            STATE.getAndBitwiseOr(6);
            try {
                meet.put(true);
            } catch (InterruptedException e) {
            }
        });
        t.start();
        meet.take();
        System.out.println(plain.compareAndSet("A", "C") + " " + stamped.compareAndSet("A", "C", stamp, stamp + 1) + " "
                + plain.accumulateAndGet("!", String::concat) + " " + STATE.compareAndExchange(6, 1) + STATE.getOpaque()
                + " " + meet.offer(false) + meet);
        Supplier<String> s = plain::get;
        IntSupplier next = new AtomicInteger(4)::incrementAndGet;
        System.out.println(s.get() + next.getAsInt() + new AtomicReferenceArray<>(new String[] {"x", null})
                + new AtomicBoolean(true).getAndSet(false));
    }
}
