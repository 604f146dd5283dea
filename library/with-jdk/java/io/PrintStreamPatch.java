package java.io;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

final class PrintStreamPatch {
    static Charset charset(PrintStream self) {
        return self.charset != null ? self.charset : StandardCharsets.UTF_8;
    }
}
