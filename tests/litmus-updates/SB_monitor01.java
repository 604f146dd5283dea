import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Store buffering, with monitors. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class SB_monitor01 {
    static final VarHandle Y;

    static {
        try {
            Y = MethodHandles.lookup().findVarHandle(SB_monitor01.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    final Object l = new Object(), m = new Object();
    int x, y;

    @Actor
    public void actor1(II_Result r) {
        x = 1;
        synchronized (m) {
            r.r1 = (int) Y.getAcquire(this);
        }
    }

    @Actor
    public void actor2(II_Result r) {
        y = 1;
        synchronized (l) {
            r.r2 = x;
        }
    }
}
