/** Biases that are revoked at any moment, contention, fairness, and waiting. The argument is a scale. */
public class Monitors {
    static final class Cell {
        int count;
        synchronized void add() { count++; }
        synchronized void addTwice() { add(); add(); }
    }

    static final class Gate {}

    interface Work { void run(int index) throws InterruptedException; }

    static volatile boolean stop;

    static Thread[] start(int count, Work work) {
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            int index = i;
            threads[i] = new Thread(() -> {
                try {
                    work.run(index);
                } catch (InterruptedException e) {
                    System.out.println("interrupted " + Thread.currentThread().isInterrupted());
                }
            });
            threads[i].start();
        }
        return threads;
    }

    static void join(Thread[] threads) throws InterruptedException {
        for (Thread thread : threads) thread.join();
    }

    static void await(Thread thread, Thread.State state) {
        while (thread.getState() != state) Thread.yield();
    }

    public static void main(String[] args) throws InterruptedException {
        int scale = args.length == 0 ? 1 : Integer.parseInt(args[0]);

        // Every monitor is biased to this thread, which goes on using them as others take them away.
        Cell[] cells = new Cell[20_000];
        for (int i = 0; i < cells.length; i++) (cells[i] = new Cell()).add();
        Work sweep = index -> {
            for (int round = 0; round < scale; round++) {
                for (Cell cell : cells) cell.addTwice();
            }
        };
        Thread[] sweepers = start(3, sweep);
        sweep.run(0);
        join(sweepers);
        int wrong = 0;
        for (Cell cell : cells) wrong += cell.count == 1 + 8 * scale ? 0 : 1;
        System.out.println("wrong cells " + wrong);

        Cell shared = new Cell();
        join(start(8, index -> { for (int i = 0; i < 20_000 * scale; i++) shared.addTwice(); }));
        System.out.println("shared " + shared.count / scale);

        // The bias is revoked while its holder is inside.
        Gate gate = new Gate();
        Thread[] late;
        synchronized (gate) {
            late = start(1, index -> { synchronized (gate) { System.out.println("second"); } });
            await(late[0], Thread.State.BLOCKED);
            synchronized (gate) { System.out.println("first"); }
            System.out.println("still " + late[0].getState());
        }
        join(late);

        // A thread that leaves the monitor only for an instant starves nobody.
        Thread[] hogs = start(2, index -> {
            while (!stop) synchronized (gate) { Thread.sleep(1); }
        });
        for (int i = 0; i < 5; i++) {
            synchronized (gate) { stop = i == 4; }
            Thread.sleep(1);
        }
        join(hogs);

        int[] turn = {0};
        join(start(5, index -> {
            for (int i = 0; i < 400 * scale; i++) {
                synchronized (turn) {
                    synchronized (turn) {
                        while (turn[0] % 5 != index) turn.wait(i % 3 == 0 ? 1 : 0);
                    }
                    turn[0]++;
                    turn.notifyAll();
                }
            }
        }));
        System.out.println("turns " + turn[0] / scale);

        Thread[] waiter = start(1, index -> { synchronized (gate) { while (true) gate.wait(); } });
        await(waiter[0], Thread.State.WAITING);
        waiter[0].interrupt();
        join(waiter);
        System.out.println(waiter[0].getState() + " " + Thread.holdsLock(gate));
    }
}
