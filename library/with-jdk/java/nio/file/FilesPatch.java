package java.nio.file;

import java.io.IOException;
import java.io.InputStream;

final class FilesPatch {
    static InputStream newInputStream(Path path, OpenOption[] options) throws IOException {
        return new java.io.FileInputStream(path.toString());
    }
}
