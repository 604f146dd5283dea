import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Store buffering, with monitors. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class SB_monitor02 {
    static final VarHandle X, Y;

    static {
        try {
            X = MethodHandles.lookup().findVarHandle(SB_monitor02.class, "x", int.class);
            Y = MethodHandles.lookup().findVarHandle(SB_monitor02.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    final Object l = new Object(), m = new Object();
    int x, y;

    @Actor
    public void actor1(II_Result r) {
        X.setVolatile(this, 1);
        synchronized (m) {
        }
        r.r1 = (int) Y.getVolatile(this);
    }

    @Actor
    public void actor2(II_Result r) {
        y = 1;
        synchronized (l) {
            r.r2 = (int) X.getAcquire(this);
        }
    }
}
