import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Message passing, with atomic updates. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class MP_update01 {
    static final VarHandle X, Y;

    static {
        try {
            X = MethodHandles.lookup().findVarHandle(MP_update01.class, "x", int.class);
            Y = MethodHandles.lookup().findVarHandle(MP_update01.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    int x, y;

    @Actor
    public void actor1(IIII_Result r) {
        X.setVolatile(this, 1);
        r.r1 = (int) Y.compareAndExchange(this, 0, 1);
    }

    @Actor
    public void actor2(IIII_Result r) {
        r.r2 = y;
        r.r3 = (int) X.compareAndExchangeAcquire(this, 0, 3);
    }

    @Arbiter
    public void last(IIII_Result r) {
        r.r4 = x;
    }
}
