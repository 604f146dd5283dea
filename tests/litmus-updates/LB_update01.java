import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Load buffering, with atomic updates. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class LB_update01 {
    static final VarHandle X, Y;

    static {
        try {
            X = MethodHandles.lookup().findVarHandle(LB_update01.class, "x", int.class);
            Y = MethodHandles.lookup().findVarHandle(LB_update01.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    int x, y;

    @Actor
    public void actor1(III_Result r) {
        r.r1 = x;
        y = 1;
    }

    @Actor
    public void actor2(III_Result r) {
        r.r2 = (int) Y.compareAndExchangeAcquire(this, 7, 3);
        X.setVolatile(this, 1);
    }

    @Arbiter
    public void last(III_Result r) {
        r.r3 = y;
    }
}
