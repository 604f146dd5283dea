package java.lang;

import java.util.stream.IntStream;

final class StringBuilderPatch {
    static StringBuilder repeat(StringBuilder self, int point, int count) {
        return self.append(Character.toString(point).repeat(count));
    }

    static StringBuilder repeat(StringBuilder self, CharSequence text, int count) {
        return self.append(String.valueOf(text).repeat(count));
    }

    static IntStream chars(StringBuilder self) {
        return StringPatch.chars(self.toString());
    }

    static IntStream codePoints(StringBuilder self) {
        return StringPatch.codePoints(self.toString());
    }
}
