import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Two stores against a load and a store, with atomic updates. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class S_update01 {
    static final VarHandle X, Y;

    static {
        try {
            X = MethodHandles.lookup().findVarHandle(S_update01.class, "x", int.class);
            Y = MethodHandles.lookup().findVarHandle(S_update01.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    int x, y;

    @Actor
    public void actor1(IIIII_Result r) {
        r.r1 = (int) X.compareAndExchangeRelease(this, 0, 2);
        r.r2 = (int) Y.getAndSetRelease(this, 1);
    }

    @Actor
    public void actor2(IIIII_Result r) {
        r.r3 = (int) Y.getVolatile(this);
        r.r4 = (int) X.compareAndExchangeRelease(this, 0, 1);
    }

    @Arbiter
    public void last(IIIII_Result r) {
        r.r5 = x;
    }
}
