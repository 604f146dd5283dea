package java.lang;

import jfence.internal.Support;
import jfence.internal.Vm;

/**
 * The patterns that everyday calls of {@code split}, {@code replaceAll} and {@code matches} use:
 * characters and classes, each perhaps repeated; anchors; and alternatives. Anything else, groups above all, is
 * refused.
 */
final class SimplePattern {
    private static final String SPECIAL = "\\.[]{}()*+?^$|";
    private static final int SET = 0, START = 1, END = 2, WORD_EDGE = 3;

    /** One anchor, or one set of code points and how often it repeats. */
    private static final class Step {
        int kind;
        /** Pairs of first and last code points. */
        int[] ranges = new int[0];
        boolean negated;
        int least = 1;
        int most = 1;
        boolean lazy;
        Step next;
        /** On the first step of an alternative: the first step of the next one. */
        Step otherwise;

        void add(int first, int last) {
            int[] longer = new int[ranges.length + 2];
            Vm.copyElements(ranges, 0, longer, 2, ranges.length);
            longer[0] = first;
            longer[1] = last;
            ranges = longer;
        }

        /** Adds the ranges, which are in order, or everything outside them. */
        void add(String pairs, boolean outside) {
            int from = 0;
            for (int i = 0; i < pairs.length(); i += 2) {
                if (outside)
                    add(from, pairs.charAt(i) - 1);
                else
                    add(pairs.charAt(i), pairs.charAt(i + 1));
                from = pairs.charAt(i + 1) + 1;
            }
            if (outside) add(from, Character.MAX_CODE_POINT);
        }

        boolean accepts(int c) {
            for (int i = 0; i < ranges.length; i += 2) {
                if (c >= ranges[i] && c <= ranges[i + 1]) return !negated;
            }
            return negated;
        }
    }

    private final String regex;
    private int position;
    private final Step first;
    /** Where the match that {@link #find} last found ends. */
    int end;

    SimplePattern(String regex) {
        this.regex = regex;
        first = alternative();
        for (Step last = first; take('|'); last = last.otherwise) last.otherwise = alternative();
    }

    static boolean isLiteral(String regex) {
        for (char c : regex.value) {
            if (SPECIAL.indexOf(c) >= 0) return false;
        }
        return !regex.isEmpty();
    }

    boolean matches(String text) {
        return matchAt(text, 0, true) >= 0;
    }

    /** The start of the first match at or after {@code from}, or -1. */
    int find(String text, int from) {
        for (int start = from; start <= text.length(); start++) {
            end = matchAt(text, start, false);
            if (end >= 0) return start;
        }
        return -1;
    }

    String replace(String text, String replacement, int limit) {
        StringBuilder result = new StringBuilder();
        int done = 0;
        for (int start = find(text, 0); start >= 0 && limit-- > 0; start = find(text, end > start ? end : end + 1)) {
            expand(result.append(text, done, start), replacement, text.substring(start, end));
            done = end;
        }
        return result.append(text, done, text.length()).toString();
    }

    private static void expand(StringBuilder result, String replacement, String match) {
        for (int i = 0; i < replacement.length();) {
            char c = replacement.charAt(i++);
            if (c != '\\' && c != '$') {
                result.append(c);
                continue;
            }
            if (i == replacement.length())
                throw new IllegalArgumentException(c == '$' ? "Illegal group reference: group index is missing"
                                                            : "character to be escaped is missing");
            char next = replacement.charAt(i++);
            if (c == '\\')
                result.append(next);
            else if (next == '0')
                result.append(match);
            else if (next > '0' && next <= '9')
                throw new IndexOutOfBoundsException("No group " + next);
            else
                throw new IllegalArgumentException("Illegal group reference");
        }
    }

    private int matchAt(String text, int start, boolean whole) {
        for (Step step = first; step != null; step = step.otherwise) {
            int found = match(step.next, text, start, whole);
            if (found >= 0) return found;
        }
        return -1;
    }

    private static int match(Step step, String text, int at, boolean whole) {
        if (step == null) return whole && at < text.length() ? -1 : at;
        if (step.kind != SET) return anchored(step.kind, text, at) ? match(step.next, text, at, whole) : -1;
        int count = 0;
        for (;; count++) {
            if (step.lazy && count >= step.least) {
                int found = match(step.next, text, at, whole);
                if (found >= 0) return found;
            }
            if (count == step.most || at == text.length()) break;
            int c = Character.codePointAt(text.value, at);
            if (!step.accepts(c)) break;
            at += Character.charCount(c);
        }
        for (; !step.lazy && count >= step.least; count--) {
            int found = match(step.next, text, at, whole);
            if (found >= 0 || count == step.least) return found;
            at -= Character.charCount(text.codePointBefore(at));
        }
        return -1;
    }

    private static boolean anchored(int kind, String text, int at) {
        if (kind == START) return at == 0;
        if (kind == WORD_EDGE) return isWord(text, at - 1) != isWord(text, at);
        int left = text.length() - at;
        return left == 0 || left == 2 && text.endsWith("\r\n")
                || left == 1 && (text.endsWith("\r") || text.endsWith("\n") && !text.endsWith("\r\n"));
    }

    private static boolean isWord(String text, int at) {
        return at >= 0 && at < text.length() && (text.charAt(at) == '_' || Character.isLetterOrDigit(text.charAt(at)));
    }

    /** Returns a placeholder whose {@code next} is the first real step. */
    private Step alternative() {
        Step head = new Step();
        for (Step last = head; position < regex.length() && regex.charAt(position) != '|'; last = last.next)
            last.next = step();
        return head;
    }

    private Step step() {
        Step step = new Step();
        if (take('^')) {
            step.kind = START;
        } else if (take('$')) {
            step.kind = END;
        } else if (regex.startsWith("\\b", position)) {
            position += 2;
            step.kind = WORD_EDGE;
        } else {
            if (take('.'))
                step.add("\n\n\r\r\u0085\u0085\u2028\u2029", true);
            else if (take('['))
                bracket(step);
            else if ("(){*+?".indexOf(regex.charAt(position)) >= 0)
                throw unsupported();
            else
                member(step, false);
            repetition(step);
        }
        return step;
    }

    private void bracket(Step step) {
        step.negated = take('^');
        do {
            if (regex.startsWith("[", position) || regex.startsWith("&&", position)) throw unsupported();
            member(step, true);
        } while (!take(']'));
    }

    private void member(Step step, boolean bracketed) {
        int low = character(step);
        if (low < 0) return;
        int high = bracketed && !regex.startsWith("-]", position) && take('-') ? character(step) : low;
        if (high < low) throw unsupported();
        step.add(low, high);
    }

    /** The next code point; or -1, having added a class such as {@code \d} to the step. */
    private int character(Step step) {
        int c = next();
        if (c != '\\') return c;
        c = next();
        if (c >= 128 || !Character.isLetterOrDigit(c)) return c;
        int control = "tnrf".indexOf(c);
        if (control >= 0) return "\t\n\r\f".charAt(control);
        String pairs = switch (c | ' ') {
            case 'd' -> "09";
            case 's' -> "\t\r  ";
            case 'w' -> "09AZ__az";
            default -> throw unsupported();
        };
        step.add(pairs, c < 'a');
        return -1;
    }

    private void repetition(Step step) {
        if (take('?')) {
            step.least = 0;
        } else if (take('*')) {
            step.least = 0;
            step.most = Integer.MAX_VALUE;
        } else if (take('+')) {
            step.most = Integer.MAX_VALUE;
        } else if (take('{')) {
            step.least = number(-1);
            step.most = take(',') ? number(Integer.MAX_VALUE) : step.least;
            if (!take('}') || step.least < 0 || step.most < step.least) throw unsupported();
        } else {
            return;
        }
        step.lazy = take('?');
    }

    private int number(int absent) {
        int start = position;
        while (position < regex.length() && Character.isDigit(regex.charAt(position))) position++;
        return position == start ? absent : Integer.parseInt(regex.substring(start, position));
    }

    private int next() {
        if (position == regex.length()) throw unsupported();
        int c = regex.codePointAt(position);
        position += Character.charCount(c);
        return c;
    }

    private boolean take(char c) {
        if (position == regex.length() || regex.charAt(position) != c) return false;
        position++;
        return true;
    }

    private Error unsupported() {
        return (Error) Support.missing("the pattern \"" + regex
                + ("\" needs java.util.regex, and jfence's library lacks regular expressions; `jfence barriers` "
                   + "accepts the class files from javac"));
    }
}
