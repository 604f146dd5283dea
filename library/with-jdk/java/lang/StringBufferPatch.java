package java.lang;

import java.util.stream.IntStream;

final class StringBufferPatch {
    static IntStream chars(StringBuffer self) {
        return StringPatch.chars(self.toString());
    }

    static IntStream codePoints(StringBuffer self) {
        return StringPatch.codePoints(self.toString());
    }

    static int codePointBefore(StringBuffer self, int index) {
        return self.toString().codePointBefore(index);
    }

    static int codePointCount(StringBuffer self, int begin, int end) {
        return self.toString().codePointCount(begin, end);
    }

    static int offsetByCodePoints(StringBuffer self, int index, int offset) {
        return self.toString().offsetByCodePoints(index, offset);
    }

    static StringBuffer repeat(StringBuffer self, int point, int count) {
        return self.append(Character.toString(point).repeat(count));
    }

    static StringBuffer repeat(StringBuffer self, CharSequence text, int count) {
        return self.append(String.valueOf(text).repeat(count));
    }
}
