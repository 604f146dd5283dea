import java.math.BigInteger;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** Times the runtime's corners: the best of five rounds of each, in milliseconds. Arguments choose some. */
public class Corners {
    interface Corner { long run() throws Exception; }
    interface Shape { int area(); }
    record A(int x) implements Shape { public int area() { return x; } }
    record B(int x) implements Shape { public int area() { return x * 2; } }
    record C(int x) implements Shape { public int area() { return x * 3; } }
    record D(int x) implements Shape { public int area() { return x ^ 5; } }
    record Pair(Pair left, Pair right) {}
    static final class Counter { long value; synchronized void add() { value++; } }

    static final Object[] RING = new Object[1024];
    static Pair kept;

    static Pair tree(int depth) { return depth == 0 ? new Pair(null, null) : new Pair(tree(depth - 1), tree(depth - 1)); }
    static int size(Pair pair) { return pair == null ? 0 : 1 + size(pair.left) + size(pair.right); }
    static int thrower(int depth) { if (depth == 0) throw new IllegalStateException("x"); return thrower(depth - 1) + 1; }
    static int divide(int a, int b) { return a / b; }

    static void parallel(int count, Corner work) throws Exception {
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            threads[i] = new Thread(() -> { try { work.run(); } catch (Exception e) { throw new AssertionError(e); } });
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
    }

    static long trees() { long n = 0; for (int i = 0; i < 100; i++) n += size(tree(14)); return n; }

    static long contended(int threads) throws Exception {
        Counter counter = new Counter();
        parallel(threads, () -> { for (int i = 0; i < 2_000_000 / threads; i++) counter.add(); return 0; });
        return counter.value;
    }

    public static void main(String[] args) throws Exception {
        Map<String, Corner> corners = new LinkedHashMap<>();
        corners.put("small-objects", () -> { for (int i = 0; i < 10_000_000; i++) RING[i & 1023] = new A(i); return 0; });
        corners.put("arrays", () -> { for (int i = 0; i < 1_000_000; i++) RING[i & 1023] = new int[i & 255]; return 0; });
        corners.put("large-arrays", () -> { for (int i = 0; i < 3000; i++) RING[i & 3] = new byte[100_000 + i]; return 0; });
        corners.put("trees", Corners::trees);
        corners.put("trees-2-threads", () -> { parallel(2, Corners::trees); return 0; });
        corners.put("trees-beside-live", () -> { if (kept == null) kept = tree(21); return trees() + trees() + trees(); });
        corners.put("throw-10-deep", () -> {
            kept = null;
            long n = 0;
            for (int i = 0; i < 30_000; i++) try { n += thrower(10); } catch (IllegalStateException e) { n++; }
            return n;
        });
        corners.put("failed-checks", () -> {
            long n = 0;
            for (int i = 0; i < 100_000; i++) try { n += divide(i, i & 1); } catch (ArithmeticException e) { n++; }
            return n;
        });
        corners.put("kept-exceptions", () -> {
            for (int i = 0; i < 100_000; i++) try { divide(i, i & 1); } catch (ArithmeticException e) { RING[i & 1023] = e; }
            return 0;
        });
        corners.put("colliding-keys", () -> {
            Set<Long> cells = new HashSet<>();
            for (long x = 0; x < 400; x++) for (long y = 0; y < 400; y++) cells.add(x << 32 | y);
            return cells.size();
        });
        corners.put("array-sums", () -> {
            int[] a = new int[4096], b = new int[4096];
            for (int round = 0; round < 20_000; round++) for (int i = 0; i < a.length; i++) a[i] += b[i];
            return a[7];
        });
        corners.put("long-strings", () -> {
            String a = "ab".repeat(1000), b = "ab".repeat(1000);
            long n = 0;
            for (int i = 0; i < 200_000; i++) n += a.compareTo(b);
            return n;
        });
        corners.put("list-shifting", () -> {
            List<Integer> list = new ArrayList<>(Collections.nCopies(20_000, 1));
            while (!list.isEmpty()) list.remove(0);
            return 0;
        });
        corners.put("big-powers", () -> {
            BigInteger modulus = BigInteger.ONE.shiftLeft(1023).add(BigInteger.valueOf(1155));
            long n = 0;
            for (int i = 2; i < 12; i++) n += BigInteger.valueOf(i).modPow(modulus.subtract(BigInteger.TWO), modulus).intValue();
            return n;
        });
        corners.put("interface-calls", () -> {
            Shape[] shapes = new Shape[1024];
            for (int i = 0; i < shapes.length; i++) shapes[i] = i % 4 == 0 ? new A(i) : i % 4 == 1 ? new B(i) : i % 4 == 2 ? new C(i) : new D(i);
            long n = 0;
            for (int i = 0; i < 10_000_000; i++) n += shapes[i & 1023].area();
            return n;
        });
        corners.put("string-builder", () -> {
            long n = 0;
            for (int i = 0; i < 500_000; i++) n += new StringBuilder().append("item ").append(i).append(',').append("and more text").toString().length();
            return n;
        });
        corners.put("concatenation", () -> { for (int i = 0; i < 1_000_000; i++) RING[i & 1023] = "key " + i + ":" + (i & 7); return 0; });
        corners.put("array-copy", () -> {
            Object[] other = new Object[1024];
            for (int i = 0; i < 1_000_000; i++) System.arraycopy(RING, i & 511, other, 0, i & 127);
            return 0;
        });
        corners.put("clone", () -> { int[] a = new int[6]; for (int i = 0; i < 3_000_000; i++) RING[i & 1023] = a.clone(); return 0; });
        corners.put("copy-of", () -> { String[] a = new String[6]; for (int i = 0; i < 3_000_000; i++) RING[i & 1023] = Arrays.copyOf(a, 9); return 0; });
        corners.put("matrices", () -> { for (int i = 0; i < 300_000; i++) RING[i & 1023] = new int[4][4]; return 0; });
        corners.put("class-names", () -> { long n = 0; for (int i = 0; i < 1_000_000; i++) n += (i % 2 == 0 ? A.class : B.class).getSimpleName().length(); return n; });
        corners.put("fresh-monitors", () -> { for (int i = 0; i < 3_000_000; i++) { Counter c = new Counter(); RING[i & 1023] = c; c.add(); } return 0; });
        corners.put("monitor-2-threads", () -> contended(2));
        corners.put("monitor-16-threads", () -> contended(16));
        corners.put("wait-notify", () -> {
            int[] turn = {0, 0};
            parallel(2, () -> {
                synchronized (turn) {
                    int me = turn[1]++;
                    for (int i = 0; i < 3000; i++) { while (turn[0] % 2 != me) turn.wait(); turn[0]++; turn.notify(); }
                }
                return 0;
            });
            return turn[0];
        });
        corners.put("lock-8-threads", () -> {
            Lock lock = new ReentrantLock();
            long[] n = {0};
            parallel(8, () -> { for (int i = 0; i < 200_000; i++) { lock.lock(); try { n[0]++; } finally { lock.unlock(); } } return 0; });
            return n[0];
        });
        corners.put("executor", () -> {
            ExecutorService pool = Executors.newFixedThreadPool(4);
            List<Future<Integer>> results = new ArrayList<>();
            for (int i = 0; i < 100_000; i++) { int value = i; results.add(pool.submit(() -> value * 2)); }
            long n = 0;
            for (Future<Integer> result : results) n += result.get();
            pool.shutdown();
            return n;
        });
        corners.put("thread-starts", () -> { for (int i = 0; i < 100; i++) parallel(4, () -> 0); return 0; });
        corners.put("printing", () -> { for (int i = 0; i < 200_000; i++) System.out.println("line " + i); return 0; });
        for (Map.Entry<String, Corner> corner : corners.entrySet()) {
            if (args.length > 0 && !Arrays.asList(args).contains(corner.getKey())) continue;
            long best = Long.MAX_VALUE;
            for (int round = 0; round < 5; round++) {
                long start = System.nanoTime();
                corner.getValue().run();
                best = Math.min(best, System.nanoTime() - start);
            }
            System.err.printf("%-20s %8.1f%n", corner.getKey(), best / 1e6);
        }
    }
}
