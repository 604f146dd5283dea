import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Load buffering, with atomic updates. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class LB_update02 {
    static final VarHandle X, Y;

    static {
        try {
            X = MethodHandles.lookup().findVarHandle(LB_update02.class, "x", int.class);
            Y = MethodHandles.lookup().findVarHandle(LB_update02.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    int x, y;

    @Actor
    public void actor1(IIII_Result r) {
        r.r1 = x;
        r.r2 = (int) Y.getAndSetRelease(this, 1);
    }

    @Actor
    public void actor2(IIII_Result r) {
        r.r3 = (int) Y.getVolatile(this);
        r.r4 = (int) X.getAndSetAcquire(this, 1);
    }
}
