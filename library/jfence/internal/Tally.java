package jfence.internal;

import java.util.HashMap;

/**
 * Counts the outcomes that one thread of {@code jfence stress} sees.
 *
 * <p>An outcome is a few words, and so a path in a tree. The tree's nodes are the slots of one hash
 * table, so the usual sample costs a multiplication and two comparisons that are always true.
 */
public final class Tally {
    private static final int BITS = 13, MOST_NODES = 1 << BITS - 1;

    /** A slot is four longs of the table, and a node is its slot's index. A parent of 0 marks an empty slot. */
    private static final int WORD = 0, PARENT = 1, COUNT = 2, SLOT = 4;

    /** The slot after the last one that a node can have. */
    private static final int UNKNOWN = SLOT << BITS;

    private static Tally[] all;

    /** The loop that counts keeps this in a register, and passes it back. */
    public final long[] table = new long[UNKNOWN + SLOT];

    private final int[] leaves = new int[MOST_NODES];
    private final String[] texts = new String[MOST_NODES];
    private final HashMap<String, Integer> numbers = new HashMap<>();
    private int nodes, size;

    /** Forgets the last test. */
    public static void begin(int threads) {
        all = new Tally[threads];
        for (int thread = 0; thread < threads; thread++) {
            all[thread] = new Tally();
        }
    }

    public static Tally of(int thread) {
        return all[thread];
    }

    /** The root is 1. It adds the child if there is none. */
    public int child(int parent, long word) {
        return search(home(parent, word), parent + 1, word);
    }

    /** The child, if it is in its home slot. Otherwise a slot whose count is always 0, and which has no child. */
    public static int knownChild(long[] table, int parent, long word) {
        int slot = home(parent, word);
        return table[slot + PARENT] == parent + 1 && table[slot + WORD] == word ? slot : UNKNOWN;
    }

    private static int home(int parent, long word) {
        return (int) ((word + parent) * 0x9e3779b97f4a7c15L >>> 64 - BITS) * SLOT;
    }

    private int search(int slot, int parent, long word) {
        while (table[slot + WORD] != word || table[slot + PARENT] != parent) {
            if (table[slot + PARENT] != 0) {
                slot = (slot + SLOT) % UNKNOWN;
            } else if (nodes++ == MOST_NODES) {
                throw new IllegalStateException("the test has too many outcomes to count: the limit is " + MOST_NODES);
            } else {
                table[slot + WORD] = word;
                table[slot + PARENT] = parent;
            }
        }
        return slot;
    }

    /** A number that objects with the same text share. */
    public int numberOf(Object value) {
        String text = String.valueOf(value);
        Integer number = numbers.get(text);
        if (number == null) {
            numbers.put(text, number = numbers.size());
        }
        return number;
    }

    /** Whether the outcome is new, and needs its {@link #name}. */
    public boolean count(int leaf) {
        return table[leaf + COUNT]++ == 0;
    }

    /** Counts an outcome that has been seen before, and says whether this is one. */
    public static boolean countKnown(long[] table, int leaf) {
        long count = table[leaf + COUNT];
        if (count != 0) {
            table[leaf + COUNT] = count + 1;
        }
        return count != 0;
    }

    public void name(int leaf, String text) {
        leaves[size] = leaf;
        texts[size++] = text;
    }

    // Only numbers pass to the harness. Past the last outcome, or the last character, these give -1.

    public static long countAt(int thread, int outcome) {
        Tally tally = all[thread];
        return outcome < tally.size ? tally.table[tally.leaves[outcome] + COUNT] : -1;
    }

    public static int characterAt(int thread, int outcome, int index) {
        String text = all[thread].texts[outcome];
        return index < text.length() ? text.charAt(index) : -1;
    }
}
