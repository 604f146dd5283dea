import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Write-to-read causality, with atomic updates. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class WRC_update01 {
    static final VarHandle Y;

    static {
        try {
            Y = MethodHandles.lookup().findVarHandle(WRC_update01.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    int x, y;

    @Actor
    public void actor1(IIII_Result r) {
        x = 1;
    }

    @Actor
    public void actor2(IIII_Result r) {
        r.r1 = x;
        r.r2 = (int) Y.getAndSetAcquire(this, 1);
    }

    @Actor
    public void actor3(IIII_Result r) {
        r.r3 = (int) Y.getVolatile(this);
        r.r4 = x;
    }
}
