package jfence.internal;

import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The files on the class path and in the JDK, as streams and URLs. */
public final class Resources {
    private Resources() {}

    /** Null if there is no such file. */
    public static InputStream open(String name) {
        String bytes = Vm.resource(name, 0);
        return bytes == null ? null : new Bytes(bytes);
    }

    /**
     * The bytes of one of the JDK's data files, or null. The system's folders, which libraries probe, are
     * empty. Any other file may be one that the program needs, so it is not said to be absent.
     */
    public static String file(String path) {
        if (path.startsWith(Vm.property("java.home"))) return Vm.jdkFile(path);
        for (String folder : new String[] {"/etc/", "/proc/", "/sys/", "/dev/", "/usr/"}) {
            if (path.startsWith(folder)) return null;
        }
        throw Support.unsupported("files, such as " + path);
    }

    public static List<URL> all(String name) {
        List<URL> found = new ArrayList<>();
        for (String bytes; (bytes = Vm.resource(name, found.size())) != null;) {
            try {
                found.add(
                        new URL("classpath", "", found.isEmpty() ? -1 : found.size(), "/" + name, new Handler(bytes)));
            } catch (MalformedURLException e) {
                throw new UncheckedIOException(e);
            }
        }
        return found;
    }

    /** Null if there is no such file. */
    public static URL first(String name) {
        List<URL> found = all(name);
        return found.isEmpty() ? null : found.get(0);
    }

    private static final class Handler extends URLStreamHandler {
        private final String bytes;

        Handler(String bytes) {
            this.bytes = bytes;
        }

        protected URLConnection openConnection(URL url) {
            return new URLConnection(url) {
                public void connect() {}

                public InputStream getInputStream() {
                    return new Bytes(bytes);
                }
            };
        }

        /** There is no host to look up. */
        protected java.net.InetAddress getHostAddress(URL url) {
            return null;
        }
    }

    /** Reads a string that has a character for each byte. */
    public static final class Bytes extends InputStream {
        private final String bytes;
        private int position;

        public Bytes(String bytes) {
            this.bytes = bytes;
        }

        public int read() {
            return position < bytes.length() ? bytes.charAt(position++) : -1;
        }

        public int read(byte[] buffer, int start, int wanted) {
            Objects.checkFromIndexSize(start, wanted, buffer.length);
            int count = Math.min(wanted, available());
            char[] characters = new char[count];
            bytes.getChars(position, position += count, characters, 0);
            for (int i = 0; i < count; i++) buffer[start + i] = (byte) characters[i];
            return count == 0 && wanted > 0 ? -1 : count;
        }

        public int available() {
            return bytes.length() - position;
        }
    }
}
