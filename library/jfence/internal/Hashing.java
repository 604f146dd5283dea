package jfence.internal;

/** The shape of hash tables. Programs print maps, so it gives the order of iteration that they know. */
public final class Hashing {
    public static final int MOST_BINS = 1 << 30;
    /** A table below {@code SMALL_TABLE} bins also grows when a chain of {@code LONG_CHAIN} gets longer. */
    public static final int LONG_CHAIN = 8, SMALL_TABLE = 64;

    private Hashing() {}

    public static int mix(int hash) {
        return hash ^ hash >>> 16;
    }

    /** Whether a new node belongs in a {@link Crowd}, and not in a chain of this length. */
    public static boolean isCrowded(int chain, int bins) {
        return chain >= LONG_CHAIN && bins >= SMALL_TABLE;
    }

    /** The least power of two that is enough. */
    public static int bins(int wanted) {
        int bins = 1;
        while (bins < wanted && bins < MOST_BINS) bins <<= 1;
        return bins;
    }
}
