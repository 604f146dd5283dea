package java.lang;

/**
 * Matches, by backtracking, the patterns that everyday calls of {@code split}, {@code replaceAll} and
 * {@code matches} use. One object serves one text.
 */
final class SimplePattern {
    private static final String SPECIAL = "\\.[]{}()*+?^$|";

    /** A group's iteration that is under way. What follows the group is matched from inside it. */
    private static final class Open {
        final PatternStep group;
        final int count;
        final int start;
        final Open outer;

        Open(PatternStep group, int count, int start, Open outer) {
            this.group = group;
            this.count = count;
            this.start = start;
            this.outer = outer;
        }
    }

    /** Its fields are final, so threads may share it through a race. */
    private static final class Parsed {
        final String regex;
        final PatternStep first;
        final int groups;

        Parsed(String regex) {
            PatternParser parser = new PatternParser(regex);
            this.regex = regex;
            first = parser.whole();
            groups = parser.groups;
        }
    }

    private static final Parsed[] RECENT = new Parsed[16];

    private final PatternStep first;
    private final String text;
    /** The start and end of each group, or -1. Group 0 is the match. */
    private final int[] captured;
    /** Where a match must end, or -1. */
    private int goal = -1;

    SimplePattern(String regex, String text) {
        int slot = regex.hashCode() & (RECENT.length - 1);
        Parsed parsed = RECENT[slot];
        if (parsed == null || !parsed.regex.equals(regex)) RECENT[slot] = parsed = new Parsed(regex);
        first = parsed.first;
        this.text = text;
        captured = new int[2 * parsed.groups + 2];
    }

    static boolean isLiteral(String regex) {
        for (char c : regex.value) {
            if (SPECIAL.indexOf(c) >= 0) return false;
        }
        return !regex.isEmpty();
    }

    boolean matches() {
        goal = text.length();
        return matchAt(0);
    }

    /** The start of the first match at or after {@code from}, or -1. */
    int find(int from) {
        for (int start = from; start <= text.length(); start++) {
            if (matchAt(start)) return start;
        }
        return -1;
    }

    /** Where the match that was last found ends. */
    int end() {
        return captured[1];
    }

    private boolean matchAt(int start) {
        for (int i = 2; i < captured.length; i++) captured[i] = -1;
        captured[0] = start;
        captured[1] = any(first, start, null);
        return end() >= 0;
    }

    String replace(String replacement, int limit) {
        StringBuilder result = new StringBuilder();
        int done = 0;
        for (int start = find(0); start >= 0 && limit-- > 0; start = find(done > start ? done : done + 1)) {
            expand(result.append(text, done, start), replacement);
            done = end();
        }
        return result.append(text, done, text.length()).toString();
    }

    private void expand(StringBuilder result, String replacement) {
        for (int i = 0; i < replacement.length();) {
            char c = replacement.charAt(i++);
            if (c != '\\' && c != '$') {
                result.append(c);
                continue;
            }
            if (i == replacement.length())
                throw new IllegalArgumentException(c == '$' ? "Illegal group reference: group index is missing"
                                                            : "character to be escaped is missing");
            if (c == '\\') {
                result.append(replacement.charAt(i++));
                continue;
            }
            int group = digitAt(replacement, i++);
            if (group < 0) throw new IllegalArgumentException("Illegal group reference");
            while (digitAt(replacement, i) >= 0 && 2 * (10 * group + digitAt(replacement, i)) < captured.length)
                group = 10 * group + digitAt(replacement, i++);
            if (2 * group >= captured.length) throw new IndexOutOfBoundsException("No group " + group);
            if (captured[2 * group] >= 0) result.append(text, captured[2 * group], captured[2 * group + 1]);
        }
    }

    private static int digitAt(String text, int at) {
        return at < text.length() && text.charAt(at) <= '9' ? Character.digit(text.charAt(at), 10) : -1;
    }

    // Each of these returns where the whole match ends, or -1.

    private int any(PatternStep head, int at, Open open) {
        int found = -1;
        for (; head != null && found < 0; head = head.otherwise) found = match(head.next, at, open);
        return found;
    }

    private int match(PatternStep step, int at, Open open) {
        if (step == null) return open != null ? close(open, at) : goal < 0 || at == goal ? at : -1;
        if (step.kind == PatternStep.SET) return run(step, at, open);
        if (step.kind == PatternStep.GROUP || step.kind == PatternStep.REPEATED_TEXT) return repeat(step, 0, at, open);
        return holds(step, at) ? match(step.next, at, open) : -1;
    }

    private int run(PatternStep step, int at, Open open) {
        int count = 0;
        for (;; count++) {
            if (step.lazy && count >= step.least) {
                int found = match(step.next, at, open);
                if (found >= 0) return found;
            }
            if (count == step.most || at == text.length()) break;
            int c = Character.codePointAt(text.value, at);
            if (!step.accepts(c)) break;
            at += Character.charCount(c);
        }
        for (; !step.lazy && count >= step.least; count--) {
            int found = match(step.next, at, open);
            if (found >= 0 || count == step.least) return found;
            at -= Character.charCount(text.codePointBefore(at));
        }
        return -1;
    }

    private int repeat(PatternStep step, int count, int at, Open open) {
        int found = step.lazy && count >= step.least ? match(step.next, at, open) : -1;
        if (found < 0 && count < step.most) found = once(new Open(step, count + 1, at, open));
        return found < 0 && !step.lazy && count >= step.least ? match(step.next, at, open) : found;
    }

    private int once(Open open) {
        if (open.group.kind == PatternStep.GROUP) return any(open.group.body, open.start, open);
        int start = captured[2 * open.group.group];
        int length = captured[2 * open.group.group + 1] - start;
        return start >= 0 && text.regionMatches(open.start, text, start, length) ? close(open, open.start + length)
                                                                                 : -1;
    }

    private int close(Open open, int at) {
        PatternStep step = open.group;
        int slot = step.kind == PatternStep.GROUP ? 2 * step.group : 0;
        int oldStart = captured[slot];
        int oldEnd = captured[slot + 1];
        if (slot > 0) {
            captured[slot] = open.start;
            captured[slot + 1] = at;
        }
        // An empty iteration could repeat for ever.
        int found = at == open.start ? match(step.next, at, open.outer) : repeat(step, open.count, at, open.outer);
        if (found < 0) {
            captured[slot] = oldStart;
            captured[slot + 1] = oldEnd;
        }
        return found;
    }

    private boolean holds(PatternStep step, int at) {
        if (step.kind == PatternStep.START) return at == 0;
        if (step.kind == PatternStep.WORD_EDGE) return isWord(at - 1) != isWord(at);
        if (step.kind != PatternStep.END) return looksLike(step, at) != step.negated;
        int left = text.length() - at;
        return left == 0 || left == 2 && text.endsWith("\r\n")
                || left == 1 && (text.endsWith("\r") || text.endsWith("\n") && !text.endsWith("\r\n"));
    }

    private boolean looksLike(PatternStep step, int at) {
        int outerGoal = goal;
        boolean behind = step.kind == PatternStep.BEHIND;
        boolean found = false;
        goal = behind ? at : -1;
        for (int start = at, earliest = behind ? (int) Math.max(at - longest(step.body), 0) : at;
                !found && start >= earliest; start--)
            found = any(step.body, start, null) >= 0;
        goal = outerGoal;
        return found;
    }

    /** No match of these alternatives has more chars. */
    private static long longest(PatternStep head) {
        long most = 0;
        for (; head != null; head = head.otherwise) {
            long sum = 0;
            for (PatternStep step = head.next; step != null; step = step.next)
                sum += step.most * (step.kind == PatternStep.GROUP ? longest(step.body) : 2);
            most = Math.max(most, sum);
        }
        return Math.min(most, Integer.MAX_VALUE);
    }

    private boolean isWord(int at) {
        return at >= 0 && at < text.length() && (text.charAt(at) == '_' || Character.isLetterOrDigit(text.charAt(at)));
    }
}
