import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Right for one producer and one consumer. */
class Ring {
    final int[] items = new int[2];
    final AtomicInteger head = new AtomicInteger(), tail = new AtomicInteger();

    public boolean offer(int item) {
        int at = tail.getPlain();
        if (at - head.get() == 2) return false;
        items[at & 1] = item;
        tail.set(at + 1);
        return true;
    }

    public Integer poll() {
        int at = head.getPlain();
        if (at == tail.get()) return null;
        int item = items[at & 1];
        head.set(at + 1);
        return item;
    }
}

/** Right, and its calls wait. */
class Buffer {
    private final ArrayDeque<String> items = new ArrayDeque<>();
    private final int capacity;

    Buffer(int capacity) { this.capacity = capacity; }

    public synchronized void put(String item) throws InterruptedException {
        while (items.size() == capacity) wait();
        items.add(item);
        notifyAll();
    }

    public synchronized String take() throws InterruptedException {
        while (items.isEmpty()) wait();
        notifyAll();
        return items.poll();
    }
}

/** A taker that has looked can miss the signal. */
class LostSignal {
    private volatile boolean isOpen;

    public synchronized void open() { isOpen = true; notifyAll(); }

    public void pass() throws InterruptedException {
        while (!isOpen) synchronized (this) { wait(); }
    }
}

class Bank {
    enum Side { LEFT, RIGHT }

    private final int[][] accounts = {{5}, {5}};

    public void move(Side from) {
        int[] source = accounts[from.ordinal()], sink = accounts[1 - from.ordinal()];
        synchronized (source) { synchronized (sink) { source[0]--; sink[0]++; } }
    }
}

/** The sum is no snapshot. */
class Stripes {
    private final AtomicIntegerArray counts = new AtomicIntegerArray(2);

    public void add(boolean isRight) { counts.addAndGet(isRight ? 1 : 0, isRight ? 10 : 1); }

    public int sum() { return counts.get(0) + counts.get(1); }
}

/** Right. */
class Cache<K, V> {
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private final Map<K, V> entries = new HashMap<>();

    public V put(K key, V value) {
        lock.writeLock().lock();
        try { return entries.put(key, value); } finally { lock.writeLock().unlock(); }
    }

    public V get(K key) {
        lock.readLock().lock();
        try { return entries.get(key); } finally { lock.readLock().unlock(); }
    }

    public long now() { return System.nanoTime(); }

    public void each(Runnable action) {}
}

/** Right, and its first argument is an index. */
class Copies {
    private volatile int[] items = {};

    public synchronized void add(int item) {
        int[] longer = Arrays.copyOf(items, items.length + 1);
        longer[items.length] = item;
        items = longer;
    }

    public int get(int index) { return items[index]; }

    public int[] all() { return items.clone(); }
}

/** Double-checked locking, with no volatile. */
class Lazy {
    private int[] box;

    public int get() {
        int[] seen = box;
        if (seen == null) {
            synchronized (this) {
                if (box == null) box = new int[] {7};
                seen = box;
            }
        }
        return seen[0];
    }
}

class Tickets {
    private static volatile long last;

    public static long next() { return ++last; }
}

/** Safe, but no queue. */
class Pile {
    private final Deque<Integer> items = new ArrayDeque<>();

    public synchronized boolean offer(Integer item) { items.push(item); return true; }

    public synchronized Integer poll() { return items.poll(); }
}

abstract class Shapeless {
    public abstract int size();
}
