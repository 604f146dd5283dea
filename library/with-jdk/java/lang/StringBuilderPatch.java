package java.lang;

import java.util.stream.IntStream;

final class StringBuilderPatch {
    static IntStream chars(StringBuilder self) { return StringPatch.chars(self.toString()); }
    static IntStream codePoints(StringBuilder self) { return StringPatch.codePoints(self.toString()); }
}
