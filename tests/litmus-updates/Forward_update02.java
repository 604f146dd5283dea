import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Message passing through a forwarded store, with atomic updates. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class Forward_update02 {
    static final VarHandle X, Y;

    static {
        try {
            X = MethodHandles.lookup().findVarHandle(Forward_update02.class, "x", int.class);
            Y = MethodHandles.lookup().findVarHandle(Forward_update02.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    int x, y;

    @Actor
    public void actor1(IIIIII_Result r) {
        r.r1 = (int) X.getAndSet(this, 1);
        r.r2 = (int) Y.getAndSetRelease(this, 1);
    }

    @Actor
    public void actor2(IIIIII_Result r) {
        Y.setRelease(this, 2);
        r.r3 = y;
        r.r4 = (int) X.compareAndExchangeRelease(this, 0, 3);
    }

    @Arbiter
    public void last(IIIIII_Result r) {
        r.r5 = x;
        r.r6 = y;
    }
}
