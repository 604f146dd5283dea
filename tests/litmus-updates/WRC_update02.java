import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Write-to-read causality, with atomic updates. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class WRC_update02 {
    static final VarHandle X, Y;

    static {
        try {
            X = MethodHandles.lookup().findVarHandle(WRC_update02.class, "x", int.class);
            Y = MethodHandles.lookup().findVarHandle(WRC_update02.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    int x, y;

    @Actor
    public void actor1(IIIII_Result r) {
        r.r1 = (int) X.getAndSetRelease(this, 1);
    }

    @Actor
    public void actor2(IIIII_Result r) {
        r.r2 = (int) X.compareAndExchangeRelease(this, 0, 3);
        y = 1;
    }

    @Actor
    public void actor3(IIIII_Result r) {
        r.r3 = (int) Y.getVolatile(this);
        r.r4 = x;
    }

    @Arbiter
    public void last(IIIII_Result r) {
        r.r5 = x;
    }
}
