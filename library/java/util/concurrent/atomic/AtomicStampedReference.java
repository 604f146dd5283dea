package java.util.concurrent.atomic;

/** A reference and an int that change together, as one immutable object behind one variable. */
public class AtomicStampedReference<V> {
    private static final class Version<V> {
        final V reference;
        final int stamp;

        Version(V reference, int stamp) {
            this.reference = reference;
            this.stamp = stamp;
        }
    }

    private final AtomicReference<Version<V>> current;

    public AtomicStampedReference(V reference, int stamp) {
        current = new AtomicReference<>(new Version<V>(reference, stamp));
    }

    public V getReference() {
        return current.get().reference;
    }

    public int getStamp() {
        return current.get().stamp;
    }

    public V get(int[] stamp) {
        Version<V> seen = current.get();
        stamp[0] = seen.stamp;
        return seen.reference;
    }

    public void set(V reference, int stamp) {
        current.set(new Version<V>(reference, stamp));
    }

    public boolean compareAndSet(V expected, V next, int expectedStamp, int nextStamp) {
        // An equal version may replace the one that was read, and that is no reason to fail.
        while (true) {
            Version<V> seen = current.get();
            if (seen.reference != expected || seen.stamp != expectedStamp) return false;
            if (current.compareAndSet(seen, new Version<V>(next, nextStamp))) return true;
        }
    }

    public boolean weakCompareAndSet(V expected, V next, int expectedStamp, int nextStamp) {
        return compareAndSet(expected, next, expectedStamp, nextStamp);
    }

    public boolean attemptStamp(V expected, int stamp) {
        Version<V> seen = current.get();
        return seen.reference == expected && current.compareAndSet(seen, new Version<V>(expected, stamp));
    }
}
