import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Load buffering, with monitors. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class LB_monitor02 {
    static final VarHandle X, Y;

    static {
        try {
            X = MethodHandles.lookup().findVarHandle(LB_monitor02.class, "x", int.class);
            Y = MethodHandles.lookup().findVarHandle(LB_monitor02.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    final Object l = new Object();
    int x, y;

    @Actor
    public void actor1(II_Result r) {
        synchronized (l) {
            r.r1 = x;
        }
        Y.setVolatile(this, 1);
    }

    @Actor
    public void actor2(II_Result r) {
        synchronized (l) {
            r.r2 = y;
            X.setVolatile(this, 1);
        }
    }
}
