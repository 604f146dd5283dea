import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Load buffering, with atomic updates. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class LB_update05 {
    static final VarHandle X, Y;

    static {
        try {
            X = MethodHandles.lookup().findVarHandle(LB_update05.class, "x", int.class);
            Y = MethodHandles.lookup().findVarHandle(LB_update05.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    int x, y;

    @Actor
    public void actor1(III_Result r) {
        r.r1 = (int) X.compareAndExchangeRelease(this, 0, 1);
        y = 1;
    }

    @Actor
    public void actor2(III_Result r) {
        r.r2 = (int) Y.getAcquire(this);
        r.r3 = (int) X.compareAndExchange(this, 0, 2);
    }
}
