/** Heat spreading over a grid of doubles. */
public class Stencil {
    static long run() {
        int n = 128;
        double[][] now = new double[n][n], next = new double[n][n];
        now[n / 2][n / 2] = 1e9;
        for (int step = 0; step < 600; step++) {
            for (int y = 1; y < n - 1; y++) {
                for (int x = 1; x < n - 1; x++) {
                    next[y][x] = 0.2 * (now[y][x] + now[y - 1][x] + now[y + 1][x] + now[y][x - 1] + now[y][x + 1]);
                }
            }
            double[][] held = now;
            now = next;
            next = held;
        }
        return (long) now[60][70];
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
