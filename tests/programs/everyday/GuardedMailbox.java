import java.util.*;
import java.util.concurrent.*;

public class GuardedMailbox {
    private final LinkedList<String> mail = new LinkedList<>();

    synchronized String take(long timeout) throws InterruptedException, TimeoutException {
        long end = System.currentTimeMillis() + timeout;
        while (mail.isEmpty()) {
            long left = end - System.currentTimeMillis();
            if (left <= 0) throw new TimeoutException("after " + timeout);
            wait(left);
        }
        return mail.removeFirst();
    }

    synchronized void put(String m) {
        mail.addLast(m);
        notifyAll();
    }

    public static void main(String[] args) throws Exception {
        var box = new GuardedMailbox();
        Thread.setDefaultUncaughtExceptionHandler((t, e) -> System.out.println(t.getName() + " died: " + e));
        FutureTask<String> task = new FutureTask<>(() -> box.take(5000) + box.take(5000)) {
            @Override
            protected void done() {
                System.out.println("done " + isCancelled());
            }
        };
        Thread t = new Thread(task);
        t.setPriority(Thread.MAX_PRIORITY);
        t.start();
        box.put("a");
        box.put("b");
        t.join();
        System.out.println(task.get() + t.getState() + t.isAlive() + t.getName());
        Thread late = new Thread(() -> {
            try {
                box.take(5);
            } catch (InterruptedException | TimeoutException e) {
                throw new RuntimeException(e);
            }
        });
        late.start();
        late.join();
        Thread.currentThread().interrupt();
        try {
            box.take(1000);
        } catch (InterruptedException e) {
            System.out.println(e.getMessage() + " " + Thread.currentThread().isInterrupted());
        }
        System.exit(3);
    }
}
