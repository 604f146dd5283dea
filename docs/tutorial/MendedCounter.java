import java.util.concurrent.atomic.AtomicInteger;

public class MendedCounter {
    static final AtomicInteger count = new AtomicInteger();

    public static void main(String[] args) throws InterruptedException {
        Thread helper = new Thread(() -> count.incrementAndGet());
        helper.start();
        count.incrementAndGet();
        helper.join();
        System.out.println(count);
    }
}
