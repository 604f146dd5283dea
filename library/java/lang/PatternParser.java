package java.lang;

import jfence.internal.Support;

/** Reads a {@link SimplePattern}, and refuses whatever it does not know. */
final class PatternParser {
    private final String regex;
    private int position;
    int groups;

    PatternParser(String regex) {
        this.regex = regex;
    }

    PatternStep whole() {
        PatternStep first = alternatives();
        if (position < regex.length()) throw unsupported();
        return first;
    }

    private PatternStep alternatives() {
        PatternStep head = new PatternStep();
        for (PatternStep last = head; position < regex.length() && "|)".indexOf(regex.charAt(position)) < 0;
                last = last.next)
            last.next = step();
        if (take("|")) head.otherwise = alternatives();
        return head;
    }

    private PatternStep step() {
        PatternStep step = new PatternStep();
        if (take("^"))
            step.kind = PatternStep.START;
        else if (take("$"))
            step.kind = PatternStep.END;
        else if (take("\\b"))
            step.kind = PatternStep.WORD_EDGE;
        else if (take("("))
            group(step);
        else if (take("."))
            step.add("\n\n\r\r\u0085\u0085\u2028\u2029", true);
        else if (take("["))
            bracket(step);
        else if ("{*+?".indexOf(regex.charAt(position)) >= 0)
            throw unsupported();
        else if (!repeatedText(step))
            member(step, false);
        if (step.kind == PatternStep.SET || step.kind == PatternStep.GROUP || step.kind == PatternStep.REPEATED_TEXT)
            repetition(step);
        return step;
    }

    private void group(PatternStep step) {
        step.kind = PatternStep.GROUP;
        if (!take("?")) {
            step.group = ++groups;
        } else if (!take(":")) {
            step.kind = take("<") ? PatternStep.BEHIND : PatternStep.AHEAD;
            step.negated = take("!");
            if (!step.negated && !take("=")) throw unsupported();
        }
        step.body = alternatives();
        if (!take(")")) throw unsupported();
    }

    private boolean repeatedText(PatternStep step) {
        for (int group = 1; groups < 10 && group <= groups; group++) {
            if (take("\\" + group)) {
                step.kind = PatternStep.REPEATED_TEXT;
                step.group = group;
                return true;
            }
        }
        return false;
    }

    private void bracket(PatternStep step) {
        step.negated = take("^");
        do {
            if (take("[") || take("&&")) throw unsupported();
            member(step, true);
        } while (!take("]"));
    }

    private void member(PatternStep step, boolean bracketed) {
        int low = character(step);
        if (low < 0) return;
        int high = bracketed && !regex.startsWith("-]", position) && take("-") ? character(step) : low;
        if (high < low) throw unsupported();
        step.add(low, high);
    }

    /** The next code point; or -1, having added a class such as {@code \d} to the step. */
    private int character(PatternStep step) {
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
            case 'p' -> namedClass();
            default -> throw unsupported();
        };
        step.add(pairs, c < 'a');
        return -1;
    }

    private String namedClass() {
        if (take("{Upper}")) return "AZ";
        if (take("{Lower}")) return "az";
        if (take("{Alpha}")) return "AZaz";
        if (take("{Digit}")) return "09";
        if (take("{Alnum}")) return "09AZaz";
        if (take("{Punct}")) return "!/:@[`{~";
        throw unsupported();
    }

    private void repetition(PatternStep step) {
        if (take("?")) {
            step.least = 0;
        } else if (take("*")) {
            step.least = 0;
            step.most = Integer.MAX_VALUE;
        } else if (take("+")) {
            step.most = Integer.MAX_VALUE;
        } else if (take("{")) {
            step.least = number(-1);
            step.most = take(",") ? number(Integer.MAX_VALUE) : step.least;
            if (!take("}") || step.least < 0 || step.most < step.least) throw unsupported();
        } else {
            return;
        }
        step.lazy = take("?");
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

    private boolean take(String text) {
        if (!regex.startsWith(text, position)) return false;
        position += text.length();
        return true;
    }

    private Error unsupported() {
        return (Error) Support.missing("the pattern \"" + regex
                + "\" needs java.util.regex, and jfence's library lacks "
                + "regular expressions; `jfence barriers` accepts the class files from javac");
    }
}
