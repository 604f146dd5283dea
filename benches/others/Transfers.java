import java.util.Arrays;

/** Two threads move money between accounts, taking two monitors in order. */
public class Transfers {
    static final class Account { long balance = 1000; }

    static long run() throws InterruptedException {
        Account[] accounts = new Account[64];
        Arrays.setAll(accounts, i -> new Account());
        Thread[] threads = new Thread[2];
        for (int t = 0; t < 2; t++) {
            int first = t + 1;
            threads[t] = new Thread(() -> {
                for (int i = 0, seed = first; i < 300_000; i++) {
                    seed = seed * 1664525 + 1013904223;
                    int from = seed >>> 26, to = seed >>> 20 & 63;
                    synchronized (accounts[Math.min(from, to)]) {
                        synchronized (accounts[Math.max(from, to)]) {
                            accounts[from].balance -= 5;
                            accounts[to].balance += 5;
                        }
                    }
                }
            });
            threads[t].start();
        }
        for (Thread thread : threads) thread.join();
        return accounts[0].balance * 1000 + accounts[63].balance;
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
