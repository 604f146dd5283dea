// class-path: commons-pool2.jar
import org.apache.commons.pool2.*;
import org.apache.commons.pool2.impl.*;

/** Commons Pool lends objects and takes them back. */
public class Pools {
    static final class Factory extends BasePooledObjectFactory<int[]> {
        @Override public int[] create() { return new int[1]; }

        @Override public PooledObject<int[]> wrap(int[] counter) { return new DefaultPooledObject<>(counter); }
    }

    static long run() throws Exception {
        GenericObjectPoolConfig<int[]> config = new GenericObjectPoolConfig<>();
        config.setJmxEnabled(false);
        long sum = 0;
        try (GenericObjectPool<int[]> pool = new GenericObjectPool<>(new Factory(), config)) {
            for (int i = 0; i < 50_000; i++) {
                int[] counter = pool.borrowObject();
                sum += ++counter[0];
                pool.returnObject(counter);
            }
        }
        return sum;
    }

    public static void main(String[] args) throws Exception {
        long best = Long.MAX_VALUE, result = 0;
        for (int round = 0; round < 12; round++) {
            long start = System.nanoTime();
            result = run();
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(result);
        System.err.println("best_ns " + best);
    }
}
