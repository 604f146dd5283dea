import java.lang.invoke.VarHandle;
import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.II_Result;

@JCStressTest
@Outcome(id = {"0, 0", "1, 1"}, expect = Expect.ACCEPTABLE)
@Outcome(expect = Expect.FORBIDDEN, desc = "half of a write")
@State
public class Seqlock {
    volatile int version;
    int x, y;

    @Actor
    public void writer() {
        version = 1;
        VarHandle.releaseFence();
        x = 1;
        y = 1;
        version = 2;
    }

    @Actor
    public void reader(II_Result r) {
        int before;
        do {
            before = version;
            r.r1 = x;
            r.r2 = y;
        } while (before % 2 == 1 || version != before);
    }
}
