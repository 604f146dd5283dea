package java.io;

import java.util.Objects;

/** Reads the characters of a string. */
public class StringReader extends PieceReader {
    public StringReader(String text) {
        piece = Objects.requireNonNull(text);
    }

    String nextPiece() {
        return null;
    }

    public void close() {
        markClosed();
    }
}
