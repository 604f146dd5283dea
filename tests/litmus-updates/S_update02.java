import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Two stores against a load and a store, with atomic updates. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class S_update02 {
    static final VarHandle X, Y;

    static {
        try {
            X = MethodHandles.lookup().findVarHandle(S_update02.class, "x", int.class);
            Y = MethodHandles.lookup().findVarHandle(S_update02.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    int x, y;

    @Actor
    public void actor1(IIII_Result r) {
        X.setRelease(this, 2);
        r.r1 = (int) Y.compareAndExchange(this, 0, 1);
    }

    @Actor
    public void actor2(IIII_Result r) {
        r.r2 = (int) Y.getAcquire(this);
        r.r3 = (int) X.getAndSet(this, 1);
    }

    @Arbiter
    public void last(IIII_Result r) {
        r.r4 = x;
    }
}
