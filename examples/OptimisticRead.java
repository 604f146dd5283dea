import java.lang.invoke.VarHandle;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.II_Result;

/** A lock for one writer, whose readers take nothing: they read, then check that no write overlapped. */
@JCStressTest
@Outcome(id = {"0, 0", "1, 1"}, expect = Expect.ACCEPTABLE, desc = "A whole pair")
@Outcome(id = "-1, -1", expect = Expect.ACCEPTABLE, desc = "The reader would try again")
@Outcome(expect = Expect.FORBIDDEN, desc = "A torn pair passed validation")
@State
public class OptimisticRead {
    /** Odd during a write. */
    volatile int version;
    int x, y;

    boolean validate(int stamp) {
        // A volatile load holds back only what follows it. Without the fence, x and y could be read after it.
        VarHandle.acquireFence();
        return stamp % 2 == 0 && stamp == version;
    }

    @Actor
    public void writer() {
        version = 1;
        VarHandle.storeStoreFence();
        x = 1;
        y = 1;
        version = 2;
    }

    @Actor
    public void reader(II_Result r) {
        int stamp = version;
        int first = x, second = y;
        boolean isValid = validate(stamp);
        r.r1 = isValid ? first : -1;
        r.r2 = isValid ? second : -1;
    }
}
