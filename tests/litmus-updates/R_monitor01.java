import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Two stores against a store and a load, with monitors. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class R_monitor01 {
    static final VarHandle Y;

    static {
        try {
            Y = MethodHandles.lookup().findVarHandle(R_monitor01.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    final Object m = new Object();
    int x, y;

    @Actor
    public void actor1(II_Result r) {
        x = 1;
        synchronized (m) {
            Y.setRelease(this, 1);
        }
    }

    @Actor
    public void actor2(II_Result r) {
        synchronized (m) {
        }
        y = 2;
        r.r1 = x;
    }

    @Arbiter
    public void last(II_Result r) {
        r.r2 = y;
    }
}
