import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Message passing, with monitors. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class MP_monitor01 {
    static final VarHandle X, Y;

    static {
        try {
            X = MethodHandles.lookup().findVarHandle(MP_monitor01.class, "x", int.class);
            Y = MethodHandles.lookup().findVarHandle(MP_monitor01.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    final Object l = new Object(), m = new Object();
    int x, y;

    @Actor
    public void actor1(II_Result r) {
        synchronized (l) {
        }
        x = 1;
        y = 1;
    }

    @Actor
    public void actor2(II_Result r) {
        synchronized (m) {
            r.r1 = (int) Y.getAcquire(this);
            r.r2 = (int) X.getVolatile(this);
        }
    }
}
