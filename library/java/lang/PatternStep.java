package java.lang;

import jfence.internal.Vm;

/** One element of a {@link SimplePattern}, and how often it repeats. */
final class PatternStep {
    static final int SET = 0, START = 1, END = 2, WORD_EDGE = 3, GROUP = 4, AHEAD = 5, BEHIND = 6, REPEATED_TEXT = 7;

    int kind;
    /** Of a set: pairs of first and last code points. */
    private int[] ranges = new int[0];
    boolean negated;
    int least = 1;
    int most = 1;
    boolean lazy;
    /** The group that it captures or repeats, or 0. */
    int group;
    /** Of a group or a look-around: the head of its first alternative. */
    PatternStep body;
    PatternStep next;
    /** On the head of an alternative, which itself matches nothing: the head of the next one. */
    PatternStep otherwise;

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
