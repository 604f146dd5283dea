package java.util.concurrent.atomic;

/** A reference and a flag that change together. */
public class AtomicMarkableReference<V> {
    /** Not final, since the JDK's class promises nothing to a thread that a race hands it to. */
    private AtomicStampedReference<V> stamped;

    public AtomicMarkableReference(V reference, boolean mark) {
        stamped = new AtomicStampedReference<>(reference, mark ? 1 : 0);
    }

    public V getReference() {
        return stamped.getReference();
    }

    public boolean isMarked() {
        return stamped.getStamp() != 0;
    }

    public V get(boolean[] mark) {
        int[] stamp = new int[1];
        V reference = stamped.get(stamp);
        mark[0] = stamp[0] != 0;
        return reference;
    }

    public void set(V reference, boolean mark) {
        stamped.set(reference, mark ? 1 : 0);
    }

    public boolean compareAndSet(V expected, V next, boolean expectedMark, boolean nextMark) {
        return stamped.compareAndSet(expected, next, expectedMark ? 1 : 0, nextMark ? 1 : 0);
    }

    public boolean weakCompareAndSet(V expected, V next, boolean expectedMark, boolean nextMark) {
        return stamped.weakCompareAndSet(expected, next, expectedMark ? 1 : 0, nextMark ? 1 : 0);
    }

    public boolean attemptMark(V expected, boolean mark) {
        return stamped.attemptStamp(expected, mark ? 1 : 0);
    }
}
