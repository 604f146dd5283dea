import java.util.*;
import java.util.concurrent.*;

public class BankLedger {
    static class InsufficientFunds extends Exception {
        final long shortBy;

        InsufficientFunds(long shortBy) {
            super("short by " + shortBy, null, true, false);
            this.shortBy = shortBy;
        }
    }

    static class Account {
        final int id;
        long balance = 1000;

        Account(int id) {
            this.id = id;
        }
    }

    static void transfer(Account a, Account b, long n) throws InsufficientFunds {
        Account first = System.identityHashCode(a) < System.identityHashCode(b)
                        || a.id < b.id && System.identityHashCode(a) == System.identityHashCode(b)
                ? a
                : b,
                second = first == a ? b : a;
        synchronized (first) {
            synchronized (second) {
                if (a.balance < n) throw new InsufficientFunds(n - a.balance);
                a.balance -= n;
                b.balance += n;
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Account[] accounts = new Account[5];
        Arrays.setAll(accounts, Account::new);
        var pool = Executors.newFixedThreadPool(4);
        var service = new ExecutorCompletionService<Integer>(pool);
        for (int t = 0; t < 8; t++)
            service.submit(() -> {
                var r = ThreadLocalRandom.current();
                int tries = 0;
                for (; tries < 1000; tries++) try {
                        transfer(accounts[r.nextInt(5)], accounts[r.nextInt(0, 5)], r.nextLong(1, 500));
                    } catch (InsufficientFunds e) {
                        assert e.shortBy > 0;
                    }
                return tries;
            });
        int tries = 0;
        for (int t = 0; t < 8; t++) tries += service.take().get();
        pool.shutdown();
        LongSummaryStatistics stats = new LongSummaryStatistics();
        for (var a : accounts) stats.accept(a.balance);
        System.out.println(tries + " " + stats.getSum() + " " + stats.getAverage());
        try {
            transfer(accounts[0], accounts[1], accounts[0].balance + 7);
        } catch (InsufficientFunds e) {
            System.out.println(e + " " + e.getStackTrace().length + " " + e.getLocalizedMessage());
        }
    }
}
