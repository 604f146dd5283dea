import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.II_Result;

/** Store buffering under each access mode. Release and acquire are not enough to rule out 0, 0. */
public class AccessModes {
    static final VarHandle X, Y;

    static {
        try {
            X = MethodHandles.lookup().findVarHandle(AccessModes.class, "x", int.class);
            Y = MethodHandles.lookup().findVarHandle(AccessModes.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    int x, y;

    @JCStressTest
    @Outcome(id = "0, 0", expect = Expect.ACCEPTABLE_INTERESTING)
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class Plain extends AccessModes {
        @Actor
        public void left(II_Result r) {
            X.set(this, 1);
            r.r1 = (int) Y.get(this);
        }

        @Actor
        public void right(II_Result r) {
            Y.set(this, 1);
            r.r2 = (int) X.get(this);
        }
    }

    @JCStressTest
    @Outcome(id = "0, 0", expect = Expect.ACCEPTABLE_INTERESTING)
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class Opaque extends AccessModes {
        @Actor
        public void left(II_Result r) {
            X.setOpaque(this, 1);
            r.r1 = (int) Y.getOpaque(this);
        }

        @Actor
        public void right(II_Result r) {
            Y.setOpaque(this, 1);
            r.r2 = (int) X.getOpaque(this);
        }
    }

    @JCStressTest
    @Outcome(id = "0, 0", expect = Expect.ACCEPTABLE_INTERESTING)
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class ReleaseAcquire extends AccessModes {
        @Actor
        public void left(II_Result r) {
            X.setRelease(this, 1);
            r.r1 = (int) Y.getAcquire(this);
        }

        @Actor
        public void right(II_Result r) {
            Y.setRelease(this, 1);
            r.r2 = (int) X.getAcquire(this);
        }
    }

    @JCStressTest
    @Outcome(id = "0, 0", expect = Expect.FORBIDDEN)
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class Volatile extends AccessModes {
        @Actor
        public void left(II_Result r) {
            X.setVolatile(this, 1);
            r.r1 = (int) Y.getVolatile(this);
        }

        @Actor
        public void right(II_Result r) {
            Y.setVolatile(this, 1);
            r.r2 = (int) X.getVolatile(this);
        }
    }

    @JCStressTest
    @Outcome(id = "0, 0", expect = Expect.FORBIDDEN)
    @Outcome(expect = Expect.ACCEPTABLE)
    @State
    public static class FullFence extends AccessModes {
        @Actor
        public void left(II_Result r) {
            X.setOpaque(this, 1);
            VarHandle.fullFence();
            r.r1 = (int) Y.getOpaque(this);
        }

        @Actor
        public void right(II_Result r) {
            Y.setOpaque(this, 1);
            VarHandle.fullFence();
            r.r2 = (int) X.getOpaque(this);
        }
    }
}
