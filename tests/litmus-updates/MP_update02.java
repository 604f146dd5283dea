import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Message passing, with atomic updates. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class MP_update02 {
    static final VarHandle Y;

    static {
        try {
            Y = MethodHandles.lookup().findVarHandle(MP_update02.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    int x, y;

    @Actor
    public void actor1(III_Result r) {
        x = 1;
        r.r1 = (int) Y.getAndSetRelease(this, 1);
    }

    @Actor
    public void actor2(III_Result r) {
        r.r2 = (int) Y.getAcquire(this);
        r.r3 = x;
    }
}
