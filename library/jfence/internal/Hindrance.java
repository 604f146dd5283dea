package jfence.internal;

/**
 * What {@code jfence stress} may put before an actor's access, to widen the windows in which actors race.
 *
 * <p>It has only arithmetic, and plain accesses to its own arrays. So it needs no barrier, and orders nothing.
 */
public final class Hindrance {
    /** The longs in a cache line and the one that is fetched with it. */
    private static final int LINE = 16;

    private static final int ACTORS = 64, SHARED_BITS = 7;

    /** Each actor's last random number. */
    private static final long[] RANDOM = new long[(ACTORS + 1) * LINE];

    /** All the actors store to these lines, so a store here usually misses. */
    private static final long[] SHARED = new long[LINE << SHARED_BITS];

    /** Does nothing, or holds the actor up, or holds up only its later stores. */
    public static void before(int actor) {
        int slot = (actor % ACTORS + 1) * LINE;
        long random = next(RANDOM[slot] + actor);
        int choice = (int) (random >>> 61), amount = (int) (random >>> 56) & 31;
        if (choice < 2) {
            for (int step = 4 * amount; step >= 0; step--) {
                random = next(random);
            }
        } else if (choice < 4) {
            for (int store = amount; store >= 0; store--) {
                random = next(random);
                SHARED[(int) (random >>> 64 - SHARED_BITS) * LINE] = random;
            }
        }
        RANDOM[slot] = random;
    }

    private static long next(long random) {
        return random * 0x5851f42d4c957f2dL + 1;
    }
}
