import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Message passing through a third thread, with atomic updates. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class Sequence_update01 {
    static final VarHandle X, Y;

    static {
        try {
            X = MethodHandles.lookup().findVarHandle(Sequence_update01.class, "x", int.class);
            Y = MethodHandles.lookup().findVarHandle(Sequence_update01.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    int x, y;

    @Actor
    public void actor1(IIIII_Result r) {
        r.r1 = (int) X.getAndSetAcquire(this, 1);
        y = 1;
    }

    @Actor
    public void actor2(IIIII_Result r) {
        r.r2 = (int) Y.compareAndExchangeAcquire(this, 0, 2);
    }

    @Actor
    public void actor3(IIIII_Result r) {
        r.r3 = y;
        r.r4 = (int) X.getVolatile(this);
    }

    @Arbiter
    public void last(IIIII_Result r) {
        r.r5 = y;
    }
}
