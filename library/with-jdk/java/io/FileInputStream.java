package java.io;

import jfence.internal.Resources;

/** Reads only the JDK's own data files, such as its time zones. */
public class FileInputStream extends InputStream {
    private final InputStream bytes;

    public FileInputStream(String path) throws FileNotFoundException {
        String content = Resources.file(path);
        if (content == null) throw new FileNotFoundException(path + " (No such file or directory)");
        bytes = new Resources.Bytes(content);
    }

    public FileInputStream(File file) throws FileNotFoundException {
        this(file.getPath());
    }

    public int read() throws IOException {
        return bytes.read();
    }

    public int read(byte[] buffer) throws IOException {
        return bytes.read(buffer);
    }

    public int read(byte[] buffer, int start, int count) throws IOException {
        return bytes.read(buffer, start, count);
    }

    public byte[] readAllBytes() throws IOException {
        return bytes.readAllBytes();
    }

    public byte[] readNBytes(int count) throws IOException {
        return bytes.readNBytes(count);
    }

    public long transferTo(OutputStream out) throws IOException {
        return bytes.transferTo(out);
    }

    public long skip(long count) throws IOException {
        return bytes.skip(count);
    }

    public int available() throws IOException {
        return bytes.available();
    }

    public void close() throws IOException {}
}
