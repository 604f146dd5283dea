package java.util.concurrent;

import java.util.Random;
import jfence.internal.Vm;

/** Random numbers from the calling thread's own state, by Steele, Lea and Flood's SplitMix. */
public class ThreadLocalRandom extends Random {
    private static final ThreadLocalRandom INSTANCE = new ThreadLocalRandom();

    private ThreadLocalRandom() {
        super(0);
    }

    public static ThreadLocalRandom current() {
        return INSTANCE;
    }

    public void setSeed(long seed) {
        if (INSTANCE != null) throw new UnsupportedOperationException();
    }

    public long nextLong() {
        Thread thread = Thread.currentThread();
        if (thread.jfenceSeed == 0) thread.jfenceSeed = Vm.randomSeed();
        long bits = thread.jfenceSeed += 0x9e3779b97f4a7c15L;
        bits = (bits ^ bits >>> 30) * 0xbf58476d1ce4e5b9L;
        bits = (bits ^ bits >>> 27) * 0x94d049bb133111ebL;
        return bits ^ bits >>> 31;
    }

    protected int next(int bits) {
        return (int) (nextLong() >>> (64 - bits));
    }

    /** Box and Muller's transform, which keeps nothing between calls. */
    public double nextGaussian() {
        return Math.sqrt(-2 * Math.log(1 - nextDouble())) * Math.cos(2 * Math.PI * nextDouble());
    }

    public double nextGaussian(double mean, double deviation) {
        return mean + deviation * nextGaussian();
    }
}
