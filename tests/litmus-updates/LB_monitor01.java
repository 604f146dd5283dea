import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Load buffering, with monitors. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class LB_monitor01 {
    static final VarHandle X;

    static {
        try {
            X = MethodHandles.lookup().findVarHandle(LB_monitor01.class, "x", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    final Object l = new Object();
    int x, y;

    @Actor
    public void actor1(II_Result r) {
        r.r1 = (int) X.getAcquire(this);
        y = 1;
        synchronized (l) {
        }
    }

    @Actor
    public void actor2(II_Result r) {
        r.r2 = y;
        x = 1;
        synchronized (l) {
        }
    }
}
