import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Two stores against a store and a load, with atomic updates. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class R_update02 {
    static final VarHandle X, Y;

    static {
        try {
            X = MethodHandles.lookup().findVarHandle(R_update02.class, "x", int.class);
            Y = MethodHandles.lookup().findVarHandle(R_update02.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    int x, y;

    @Actor
    public void actor1(IIIII_Result r) {
        r.r1 = (int) X.getAndSetRelease(this, 1);
        r.r2 = (int) Y.getAndSetRelease(this, 1);
    }

    @Actor
    public void actor2(IIIII_Result r) {
        r.r3 = (int) Y.getAndSetRelease(this, 2);
        r.r4 = x;
    }

    @Arbiter
    public void last(IIIII_Result r) {
        r.r5 = y;
    }
}
