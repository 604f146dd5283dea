import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class RegistryTest {
    @Test
    void oneUserGetsTheName() {
        Registry registry = new Registry();
        var first = CompletableFuture.supplyAsync(() -> registry.claim("ada", 1));
        boolean second = registry.claim("ada", 2);
        assertNotEquals(first.join(), second);
    }
}
