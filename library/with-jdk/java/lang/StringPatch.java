package java.lang;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Patterns and formats by the JDK's rules, and what its own methods would read from their array of bytes. */
final class StringPatch {
    static boolean matches(String self, String regex) {
        return Pattern.matches(regex, self);
    }

    static String replaceAll(String self, String regex, String by) {
        return Pattern.compile(regex).matcher(self).replaceAll(by);
    }

    static String replaceFirst(String self, String regex, String by) {
        return Pattern.compile(regex).matcher(self).replaceFirst(by);
    }

    static String[] split(String self, String regex, int limit) {
        boolean isLiteral = regex.length() == 1 && ".$|()[{^?*+\\".indexOf(regex.charAt(0)) < 0;
        return isLiteral ? TextEditing.split(self, regex, limit) : Pattern.compile(regex).split(self, limit);
    }

    static IntStream chars(String self) {
        return IntStream.range(0, self.length()).map(self::charAt);
    }

    static IntStream codePoints(String self) {
        int[] points = new int[self.codePointCount(0, self.length())];
        for (int i = 0, at = 0; i < points.length; at += Character.charCount(points[i++]))
            points[i] = self.codePointAt(at);
        return Arrays.stream(points);
    }

    static Stream<String> lines(String self) {
        List<String> lines = new ArrayList<>();
        for (int start = 0, end; start < self.length(); start = end + (self.startsWith("\r\n", end) ? 2 : 1)) {
            for (end = start; end < self.length() && self.charAt(end) != '\n' && self.charAt(end) != '\r';) end++;
            lines.add(self.substring(start, end));
        }
        return lines.stream();
    }

    static int indexOf(String self, int point, int begin, int end) {
        return shifted(self.substring(begin, end).indexOf(point), begin);
    }

    static int indexOf(String self, String part, int begin, int end) {
        return shifted(self.substring(begin, end).indexOf(part), begin);
    }

    private static int shifted(int index, int by) {
        return index < 0 ? index : index + by;
    }

    static int indexOfNonWhitespace(String self) {
        return self.length() - self.stripLeading().length();
    }

    static int lastIndexOfNonWhitespace(String self) {
        return self.stripTrailing().length();
    }

    static void getBytes(String self, int begin, int end, byte[] to, int at) {
        Objects.checkFromToIndex(begin, end, self.length());
        for (int i = begin; i < end; i++) to[at + i - begin] = (byte) self.value[i];
    }
}
