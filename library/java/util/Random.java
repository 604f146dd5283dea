package java.util;

import java.io.Serializable;
import java.util.concurrent.atomic.AtomicLong;
import jfence.internal.Pure;
import jfence.internal.Vm;

/**
 * The linear congruential generator that the Java SE API specifies, so that a seed gives the same numbers everywhere.
 */
public class Random implements Serializable {
    private static final long MULTIPLIER = 0x5DEECE66DL, MASK = (1L << 48) - 1;

    private final AtomicLong state = new AtomicLong();
    /** The second of a pair of Gaussian numbers, or NaN. */
    private double spare = Double.NaN;

    public Random() {
        this(Vm.randomSeed());
    }

    public Random(long seed) {
        if (getClass() == Random.class)
            restart(seed);
        else
            setSeed(seed);
    }

    private void restart(long seed) {
        state.set((seed ^ MULTIPLIER) & MASK);
        spare = Double.NaN;
    }

    public synchronized void setSeed(long seed) {
        restart(seed);
    }

    protected int next(int bits) {
        while (true) {
            long old = state.get();
            long next = (old * MULTIPLIER + 11) & MASK;
            if (state.compareAndSet(old, next)) return (int) (next >>> (48 - bits));
        }
    }

    public int nextInt() {
        return next(32);
    }

    public long nextLong() {
        long high = next(32);
        return (high << 32) + next(32);
    }

    public boolean nextBoolean() {
        return next(1) == 1;
    }

    public float nextFloat() {
        return next(24) * 0x1p-24f;
    }

    public double nextDouble() {
        long high = next(26);
        return (high << 27 | next(27)) * 0x1p-53;
    }

    public void nextBytes(byte[] bytes) {
        for (int i = 0, bits = 0; i < bytes.length; i++, bits >>= 8) {
            if (i % 4 == 0) bits = nextInt();
            bytes[i] = (byte) bits;
        }
    }

    private static void require(boolean holds, String message) {
        if (!holds) throw new IllegalArgumentException(message);
    }

    public int nextInt(int bound) {
        require(bound > 0, "bound must be positive");
        if ((bound & (bound - 1)) == 0) return (int) ((long) next(31) * bound >> 31);
        while (true) {
            int draw = next(31);
            int value = draw % bound;
            // A draw from the last, partial, run of values would favour the low ones.
            if (draw - value <= Integer.MAX_VALUE - (bound - 1)) return value;
        }
    }

    public long nextLong(long bound) {
        require(bound > 0, "bound must be positive");
        return nextLong(0, bound);
    }

    public int nextInt(int origin, int bound) {
        require(origin < bound, "bound must be greater than origin");
        int span = bound - origin;
        while (true) {
            int draw = nextInt();
            if ((span & (span - 1)) == 0) return origin + (draw & (span - 1));
            if (span < 0) {
                if (draw >= origin && draw < bound) return draw;
                continue;
            }
            int value = (draw >>> 1) % span;
            if ((draw >>> 1) - value <= Integer.MAX_VALUE - (span - 1)) return origin + value;
        }
    }

    public long nextLong(long origin, long bound) {
        require(origin < bound, "bound must be greater than origin");
        long span = bound - origin;
        while (true) {
            long draw = nextLong();
            if ((span & (span - 1)) == 0) return origin + (draw & (span - 1));
            if (span < 0) {
                if (draw >= origin && draw < bound) return draw;
                continue;
            }
            long value = (draw >>> 1) % span;
            if ((draw >>> 1) - value <= Long.MAX_VALUE - (span - 1)) return origin + value;
        }
    }

    public float nextFloat(float bound) {
        require(bound > 0 && Float.isFinite(bound), "bound must be finite and positive");
        return nextFloat(0, bound);
    }

    public float nextFloat(float origin, float bound) {
        require(origin < bound && Float.isFinite(bound - origin), "bound must be greater than origin");
        float value = nextFloat() * (bound - origin) + origin;
        return value < bound ? value : Math.nextDown(bound);
    }

    public double nextDouble(double bound) {
        require(bound > 0 && Double.isFinite(bound), "bound must be finite and positive");
        return nextDouble(0, bound);
    }

    public double nextDouble(double origin, double bound) {
        require(origin < bound && Double.isFinite(bound - origin), "bound must be greater than origin");
        double value = nextDouble() * (bound - origin) + origin;
        return value < bound ? value : Math.nextDown(bound);
    }

    /** Marsaglia's polar method. */
    public synchronized double nextGaussian() {
        double kept = spare;
        spare = Double.NaN;
        if (!Double.isNaN(kept)) return kept;
        while (true) {
            double x = 2 * nextDouble() - 1;
            double y = 2 * nextDouble() - 1;
            double square = x * x + y * y;
            if (square == 0 || square >= 1) continue;
            double scale = Math.sqrt(-2 * Pure.strictLog(square) / square);
            spare = y * scale;
            return x * scale;
        }
    }
}
