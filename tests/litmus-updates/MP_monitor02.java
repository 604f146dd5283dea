import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Message passing, with monitors. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class MP_monitor02 {
    static final VarHandle X;

    static {
        try {
            X = MethodHandles.lookup().findVarHandle(MP_monitor02.class, "x", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    final Object l = new Object();
    int x, y;

    @Actor
    public void actor1(II_Result r) {
        X.setVolatile(this, 1);
        synchronized (l) {
            y = 1;
        }
    }

    @Actor
    public void actor2(II_Result r) {
        synchronized (l) {
            r.r1 = y;
            r.r2 = x;
        }
    }
}
