package jfence.internal;

import java.util.HashMap;

/**
 * Counts the outcomes that one thread of {@code jfence stress} sees.
 *
 * <p>An outcome is a few words, and so a path in a tree. The tree's nodes are the slots of one hash
 * table, so the usual sample costs a multiplication and two comparisons that are always true.
 */
public final class Tally {
    private static final int BITS = 13, SLOTS = 1 << BITS, MOST_NODES = SLOTS / 2;

    /** A node is its slot and this, so that 0 marks an empty slot. */
    private static final int NODE = SLOTS;

    private static Tally[] all;

    private final long[] words = new long[SLOTS], counts = new long[SLOTS];
    private final int[] parents = new int[SLOTS], leaves = new int[MOST_NODES];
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

    /** The root is any positive number below {@link #NODE}. */
    public int child(int parent, long word) {
        int slot = (int) ((word + parent) * 0x9e3779b97f4a7c15L >>> 64 - BITS);
        return words[slot] == word && parents[slot] == parent ? slot | NODE : search(slot, parent, word);
    }

    private int search(int slot, int parent, long word) {
        while (words[slot] != word || parents[slot] != parent) {
            if (parents[slot] != 0) {
                slot = slot + 1 & SLOTS - 1;
            } else if (nodes++ == MOST_NODES) {
                throw new IllegalStateException("the test has too many outcomes to count: the limit is " + MOST_NODES);
            } else {
                words[slot] = word;
                parents[slot] = parent;
            }
        }
        return slot | NODE;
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
        return counts[leaf & SLOTS - 1]++ == 0;
    }

    public void name(int leaf, String text) {
        leaves[size] = leaf;
        texts[size++] = text;
    }

    // Only numbers pass to the harness. Past the last outcome, or the last character, these give -1.

    public static long countAt(int thread, int outcome) {
        Tally tally = all[thread];
        return outcome < tally.size ? tally.counts[tally.leaves[outcome] & SLOTS - 1] : -1;
    }

    public static int characterAt(int thread, int outcome, int index) {
        String text = all[thread].texts[outcome];
        return index < text.length() ? text.charAt(index) : -1;
    }
}
