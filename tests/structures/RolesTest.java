import org.jetbrains.lincheck.datastructures.*;

public class RolesTest {
    private volatile int count, closings;

    @Operation(nonParallelGroup = "writer")
    public int increment() { return ++count; }

    @Operation
    public int get() { return count; }

    @Operation(runOnce = true)
    public void close() { closings++; }

    @Validate
    public void isClosedOnce() { if (closings > 1) throw new IllegalStateException(); }

    public static class Unchecked extends RolesTest {
        @Validate
        public void isSmall() { if (get() > 1) throw new IllegalStateException(); }
    }
}
