import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Two stores against two, with atomic updates. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class TwoPlusTwoW_update02 {
    static final VarHandle X, Y;

    static {
        try {
            X = MethodHandles.lookup().findVarHandle(TwoPlusTwoW_update02.class, "x", int.class);
            Y = MethodHandles.lookup().findVarHandle(TwoPlusTwoW_update02.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    int x, y;

    @Actor
    public void actor1(IIII_Result r) {
        r.r1 = (int) X.getAndSetAcquire(this, 1);
        y = 2;
    }

    @Actor
    public void actor2(IIII_Result r) {
        r.r2 = (int) Y.getAndSetAcquire(this, 1);
        X.setVolatile(this, 2);
    }

    @Arbiter
    public void last(IIII_Result r) {
        r.r3 = x;
        r.r4 = y;
    }
}
