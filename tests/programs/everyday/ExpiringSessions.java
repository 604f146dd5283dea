import java.util.*;
import java.util.concurrent.*;

public class ExpiringSessions {
    record Session(String user, long expiry) implements Delayed {
        public long getDelay(TimeUnit unit) {
            return unit.convert(expiry - System.currentTimeMillis(), TimeUnit.MILLISECONDS);
        }

        public int compareTo(Delayed o) {
            return Long.compare(expiry, ((Session) o).expiry);
        }
    }

    static final InheritableThreadLocal<String> CONTEXT = new InheritableThreadLocal<>() {
        @Override
        protected String childValue(String parent) {
            return parent + "/child";
        }
    };

    public static void main(String[] args) throws Exception {
        DelayQueue<Session> queue = new DelayQueue<>();
        long now = System.currentTimeMillis();
        queue.put(new Session("carol", now + 60_000));
        queue.offer(new Session("bob", now + 30));
        queue.add(new Session("alice", now + 10));
        CONTEXT.set("main");
        Thread reaper = new Thread(() -> {
            try {
                for (int i = 0; i < 2; i++) System.out.println(CONTEXT.get() + " expired " + queue.take().user());
                System.out.println(
                        queue.poll(5, TimeUnit.MILLISECONDS) + " " + queue.peek().user() + " " + queue.size());
            } catch (InterruptedException e) {
                e.printStackTrace();
            }
        });
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("bye")));
        reaper.start();
        reaper.join();
        Timer timer = new Timer("reminders");
        CountDownLatch latch = new CountDownLatch(3);
        timer.scheduleAtFixedRate(new TimerTask() {
            int count;
            @Override
            public void run() {
                System.out.println(Thread.currentThread().getName() + " tick " + ++count);
                if (count == 3) System.out.println(cancel());
                latch.countDown();
            }
        }, 0, 5);
        latch.await();
        timer.cancel();
        System.out.println(UUID.randomUUID().version() + " " + UUID.fromString(new UUID(-1234567, 2).toString()));
    }
}
