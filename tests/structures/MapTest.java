import java.util.*;
import org.jetbrains.kotlinx.lincheck.*;
import org.jetbrains.kotlinx.lincheck.annotations.*;
import org.jetbrains.kotlinx.lincheck.paramgen.IntGen;
import org.jetbrains.kotlinx.lincheck.strategy.managed.modelchecking.*;

@Param(name = "key", gen = IntGen.class, conf = "3:4")
public class MapTest {
    private final Map<Integer, Integer> map = new HashMap<>();

    @Operation
    public Integer put(@Param(name = "key") int key, int value) { return map.put(key, value); }

    public void test() { LinChecker.check(MapTest.class, new ModelCheckingOptions().threads(2).iterations(10)); }
}
