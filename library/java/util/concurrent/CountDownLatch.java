package java.util.concurrent;

/** A gate that opens for good when a count reaches zero. */
public class CountDownLatch {
    private final Count count;

    public CountDownLatch(int count) {
        if (count < 0) throw new IllegalArgumentException("count < 0");
        this.count = new Count(this, count);
    }

    public void await() throws InterruptedException {
        count.acquireSharedInterruptibly(1);
    }

    public boolean await(long time, TimeUnit unit) throws InterruptedException {
        return count.tryAcquireSharedNanos(1, unit.toNanos(time));
    }

    public void countDown() {
        count.releaseShared(1);
    }

    public long getCount() {
        return count.get();
    }

    public String toString() {
        return super.toString() + "[Count = " + count.get() + "]";
    }
}
