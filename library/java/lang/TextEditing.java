package java.lang;

import jfence.internal.Vm;

/** The longer algorithms of {@link String}. */
final class TextEditing {
    private TextEditing() {}

    static String replace(String text, String target, String replacement) {
        int found = text.indexOf(target);
        if (found < 0) return text;
        StringBuilder result = new StringBuilder(text.length() + 16);
        int done = 0;
        while (found >= 0) {
            result.append(text, done, found).append(replacement);
            done = found + target.length();
            found = done == text.length() ? -1 : text.indexOf(target, Math.max(done, found + 1));
        }
        return result.append(text, done, text.length()).toString();
    }

    static String[] split(String text, String regex, int limit) {
        SimplePattern pattern = SimplePattern.isLiteral(regex) ? null : new SimplePattern(regex, text);
        String[] parts = new String[8];
        int count = 0;
        int done = 0;
        for (int from = 0; from <= text.length() && count + 1 != limit;) {
            int start = pattern == null ? text.indexOf(regex, from) : pattern.find(from);
            if (start < 0) break;
            int end = pattern == null ? start + regex.length() : pattern.end();
            from = end > start ? end : end + 1;
            if (end == 0) continue;
            if (count + 1 == parts.length) parts = resized(parts, count, count * 2);
            parts[count++] = text.substring(done, start);
            done = end;
        }
        if (count == 0) return new String[] {text};
        parts[count++] = text.substring(done);
        while (limit == 0 && count > 0 && parts[count - 1].isEmpty()) count--;
        return resized(parts, count, count);
    }

    private static String[] resized(String[] parts, int count, int length) {
        String[] copy = new String[length];
        Vm.copyElements(parts, 0, copy, 0, count);
        return copy;
    }

    private static String[] lines(String text) {
        return text.replace("\r\n", "\n").replace('\r', '\n').split("\n", -1);
    }

    static String indent(String text, int count) {
        StringBuilder result = new StringBuilder();
        String[] lines = lines(text);
        for (int i = 0; i < lines.length; i++) {
            String line = lines[i];
            if (i == lines.length - 1 && line.isEmpty()) break;
            result.append(count >= 0 ? " ".repeat(count) + line
                                     : line.substring((int) Math.min(-(long) count, line.leadingWhitespace())))
                    .append('\n');
        }
        return result.toString();
    }

    static String stripIndent(String text) {
        String[] lines = lines(text);
        int common = lines[lines.length - 1].leadingWhitespace();
        for (String line : lines) {
            if (!line.isBlank()) common = Math.min(common, line.leadingWhitespace());
        }
        for (int i = 0; i < lines.length; i++)
            lines[i] = lines[i].isBlank() ? "" : lines[i].substring(common).stripTrailing();
        return String.join("\n", lines);
    }

    static String translateEscapes(String text) {
        StringBuilder result = new StringBuilder();
        for (int i = 0; i < text.length();) {
            char c = text.charAt(i++);
            if (c != '\\') {
                result.append(c);
                continue;
            }
            c = i < text.length() ? text.charAt(i++) : 0;
            int simple = "bfnrst'\"\\".indexOf(c);
            if (simple >= 0) {
                result.append("\b\f\n\r \t'\"\\".charAt(simple));
            } else if (c >= '0' && c <= '7') {
                int value = c - '0';
                for (int more = c <= '3' ? 2 : 1;
                        more > 0 && i < text.length() && text.charAt(i) >= '0' && text.charAt(i) <= '7'; more--)
                    value = value * 8 + text.charAt(i++) - '0';
                result.append((char) value);
            } else if (c == '\r') {
                if (text.startsWith("\n", i)) i++;
            } else if (c != '\n') {
                throw new IllegalArgumentException(
                        String.format("Invalid escape sequence: \\%c \\\\u%04X", c, (int) c));
            }
        }
        return result.toString();
    }
}
