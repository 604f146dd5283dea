package java.io;

import java.util.Objects;

/** Hands out one piece of text after another. */
abstract class PieceReader extends Reader {
    String piece = "";
    int position;
    private boolean closed;
    /** Null at the end. */
    abstract String nextPiece() throws IOException;

    final boolean hasMore() throws IOException {
        if (closed) throw new IOException("Stream closed");
        while (position == piece.length()) {
            String next = nextPiece();
            if (next == null) return false;
            piece = next;
            position = 0;
        }
        return true;
    }

    public synchronized int read() throws IOException {
        return hasMore() ? piece.charAt(position++) : -1;
    }

    public synchronized int read(char[] buffer, int start, int count) throws IOException {
        Objects.checkFromIndexSize(start, count, buffer.length);
        if (count == 0) return 0;
        if (!hasMore()) return -1;
        int taken = Math.min(count, piece.length() - position);
        piece.getChars(position, position + taken, buffer, start);
        position += taken;
        return taken;
    }

    public synchronized boolean ready() throws IOException {
        return position < piece.length();
    }

    final void markClosed() {
        closed = true;
    }
}
