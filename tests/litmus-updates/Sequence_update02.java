import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Message passing through a third thread, with atomic updates. */
@JCStressTest
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class Sequence_update02 {
    static final VarHandle X, Y;

    static {
        try {
            X = MethodHandles.lookup().findVarHandle(Sequence_update02.class, "x", int.class);
            Y = MethodHandles.lookup().findVarHandle(Sequence_update02.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    int x, y;

    @Actor
    public void actor1(IIII_Result r) {
        X.setVolatile(this, 1);
        Y.setVolatile(this, 1);
    }

    @Actor
    public void actor2(IIII_Result r) {
        r.r1 = (int) Y.getAndSetRelease(this, 2);
    }

    @Actor
    public void actor3(IIII_Result r) {
        r.r2 = y;
        r.r3 = x;
    }

    @Arbiter
    public void last(IIII_Result r) {
        r.r4 = y;
    }
}
