package java.io;

import java.util.Objects;

/** Reads characters line by line. */
public class BufferedReader extends PieceReader {
    private final Reader in;
    private final char[] buffer = new char[4096];
    /** A line ended with the last piece's carriage return, so a line feed that follows belongs to it. */
    private boolean afterReturn;

    public BufferedReader(Reader in) {
        this.in = Objects.requireNonNull(in);
    }

    public BufferedReader(Reader in, int size) {
        this(in);
    }

    String nextPiece() throws IOException {
        int count = in.read(buffer, 0, buffer.length);
        if (count < 0) return null;
        int skip = afterReturn && count > 0 && buffer[0] == '\n' ? 1 : 0;
        afterReturn = false;
        return new String(buffer, skip, count - skip);
    }

    public synchronized String readLine() throws IOException {
        StringBuilder line = null;
        while (hasMore()) {
            int start = position;
            int end = start;
            while (end < piece.length() && piece.charAt(end) != '\n' && piece.charAt(end) != '\r') end++;
            if (end == piece.length()) {
                line = (line == null ? new StringBuilder() : line).append(piece, start, end);
                position = end;
                continue;
            }
            position = end + (piece.charAt(end) == '\r' && piece.startsWith("\n", end + 1) ? 2 : 1);
            afterReturn = position == piece.length() && piece.charAt(position - 1) == '\r';
            return line == null ? piece.substring(start, end) : line.append(piece, start, end).toString();
        }
        return line == null ? null : line.toString();
    }

    public void close() throws IOException {
        markClosed();
        in.close();
    }
}
