import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class ConnectionPool {
    static class Connection implements AutoCloseable {
        private final int id;
        private final ConnectionPool owner;
        final AtomicBoolean inUse = new AtomicBoolean();

        Connection(int id, ConnectionPool owner) {
            this.id = id;
            this.owner = owner;
        }

        @Override
        public void close() {
            inUse.set(false);
            owner.idle.offerFirst(this);
        }
    }

    final BlockingDeque<Connection> idle = new LinkedBlockingDeque<>(3);

    Connection borrow() throws InterruptedException {
        Connection c = idle.takeLast();
        if (!c.inUse.compareAndSet(false, true)) throw new IllegalStateException("shared " + c.id);
        return c;
    }

    public static void main(String[] args) throws Exception {
        ConnectionPool pool = new ConnectionPool();
        for (int i = 0; i < 3; i++) pool.idle.add(new Connection(i, pool));
        AtomicLongArray uses = new AtomicLongArray(3);
        ExecutorService ex = Executors.newCachedThreadPool();
        List<Future<?>> fs = new LinkedList<>();
        for (int i = 0; i < 8; i++)
            fs.add(ex.submit(() -> {
                for (int k = 0; k < 200; k++) try (var c = pool.borrow()) {
                        uses.getAndIncrement(c.id);
                    }
                return null;
            }));
        for (Future<?> f : fs) f.get();
        ex.shutdownNow();
        List<Connection> drained = new ArrayList<>();
        System.out.println(pool.idle.drainTo(drained, 2) + " " + pool.idle.remainingCapacity() + " "
                + (uses.get(0) + uses.get(1) + uses.get(2)));
    }
}
