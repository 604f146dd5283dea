import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Message passing through a forwarded store, with atomic updates. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class Forward_update01 {
    static final VarHandle X, Y;

    static {
        try {
            X = MethodHandles.lookup().findVarHandle(Forward_update01.class, "x", int.class);
            Y = MethodHandles.lookup().findVarHandle(Forward_update01.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    int x, y;

    @Actor
    public void actor1(IIIII_Result r) {
        X.setVolatile(this, 1);
        y = 1;
    }

    @Actor
    public void actor2(IIIII_Result r) {
        r.r1 = (int) Y.getAndSetAcquire(this, 2);
        r.r2 = y;
        r.r3 = (int) X.compareAndExchange(this, 1, 3);
    }

    @Arbiter
    public void last(IIIII_Result r) {
        r.r4 = x;
        r.r5 = y;
    }
}
