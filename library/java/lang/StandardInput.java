package java.lang;

import java.io.InputStream;
import java.util.Objects;
import jfence.internal.Vm;

/** {@link System#in}. */
final class StandardInput extends InputStream {
    public int read() {
        return Vm.read();
    }

    /** Stops at the end of a line, so that a program that talks to a person does not wait for more. */
    public int read(byte[] buffer, int start, int count) {
        Objects.checkFromIndexSize(start, count, buffer.length);
        int done = 0;
        while (done < count) {
            int next = Vm.read();
            if (next < 0) return done == 0 ? -1 : done;
            buffer[start + done++] = (byte) next;
            if (next == '\n') break;
        }
        return done;
    }
}
