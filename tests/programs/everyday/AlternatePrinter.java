import java.util.concurrent.locks.*;

public class AlternatePrinter {
    private final Lock lock = new ReentrantLock(true);
    private final Condition[] turns = {lock.newCondition(), lock.newCondition(), lock.newCondition()};
    private int state;

    void print(int me, char letter) {
        for (int i = 0; i < 5; i++) {
            lock.lock();
            try {
                while (state % 3 != me) turns[me].awaitUninterruptibly();
                System.out.print(letter);
                state++;
                turns[(me + 1) % 3].signal();
            } finally {
                lock.unlock();
            }
        }
    }

    static Thread t1, t2;

    public static void main(String[] args) throws InterruptedException {
        var p = new AlternatePrinter();
        Thread[] ts = new Thread[3];
        for (int i = 2; i >= 0; i--) {
            int k = i;
            (ts[i] = new Thread(() -> p.print(k, (char) ('A' + k)))).start();
        }
        for (Thread t : ts) t.join();
        System.out.println();
        t1 = new Thread(() -> {
            for (char c : "1234".toCharArray()) {
                System.out.print(c);
                LockSupport.unpark(t2);
                LockSupport.park();
            }
        }, "t1");
        t2 = new Thread(() -> {
            for (char c : "WXYZ".toCharArray()) {
                LockSupport.park(p);
                System.out.print(c);
                LockSupport.unpark(t1);
            }
        }, "t2");
        t2.start();
        while (t2.getState() != Thread.State.WAITING) Thread.sleep(1);
        System.out.println(LockSupport.getBlocker(t2) == p);
        t1.start();
    }
}
