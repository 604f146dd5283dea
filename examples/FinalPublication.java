import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.I_Result;

/** An object is published through a race. Its final field is still seen as the constructor left it. */
@JCStressTest
@Outcome(id = "-1", expect = Expect.ACCEPTABLE, desc = "Not published yet")
@Outcome(id = "42", expect = Expect.ACCEPTABLE, desc = "Published whole")
@Outcome(id = "0", expect = Expect.FORBIDDEN, desc = "Published half built")
@State
public class FinalPublication {
    static class Box {
        final int value;

        Box(int value) {
            this.value = value;
        }
    }

    Box shared;

    @Actor
    public void writer() {
        shared = new Box(42);
    }

    @Actor
    public void reader(I_Result r) {
        Box box = shared;
        r.r1 = box == null ? -1 : box.value;
    }
}
