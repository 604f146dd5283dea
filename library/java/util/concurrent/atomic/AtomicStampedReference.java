package java.util.concurrent.atomic;

import java.lang.invoke.VarHandle;
import jfence.internal.Handles;

/** A reference and an int that change together, as one immutable object behind one variable. */
public class AtomicStampedReference<V> {
    private static final class Version<V> {
        final V reference;
        final int stamp;

        Version(V reference, int stamp) {
            this.reference = reference;
            this.stamp = stamp;
        }

        boolean is(V reference, int stamp) {
            return this.reference == reference && this.stamp == stamp;
        }
    }

    private static final VarHandle CURRENT = Handles.field(AtomicStampedReference.class, "current", Version.class);

    /** An update that would change nothing only reads it. */
    private volatile Version<V> current;

    public AtomicStampedReference(V reference, int stamp) {
        current = new Version<V>(reference, stamp);
    }

    public V getReference() {
        return current.reference;
    }

    public int getStamp() {
        return current.stamp;
    }

    public V get(int[] stamp) {
        Version<V> seen = current;
        stamp[0] = seen.stamp;
        return seen.reference;
    }

    public void set(V reference, int stamp) {
        if (!current.is(reference, stamp)) current = new Version<V>(reference, stamp);
    }

    private boolean replace(Version<V> seen, V reference, int stamp) {
        return seen.is(reference, stamp) || CURRENT.compareAndSet(this, seen, new Version<V>(reference, stamp));
    }

    public boolean compareAndSet(V expected, V next, int expectedStamp, int nextStamp) {
        Version<V> seen = current;
        return seen.is(expected, expectedStamp) && replace(seen, next, nextStamp);
    }

    public boolean weakCompareAndSet(V expected, V next, int expectedStamp, int nextStamp) {
        Version<V> seen = current;
        if (!seen.is(expected, expectedStamp)) return false;
        return seen.is(next, nextStamp) || CURRENT.weakCompareAndSet(this, seen, new Version<V>(next, nextStamp));
    }

    public boolean attemptStamp(V expected, int stamp) {
        Version<V> seen = current;
        return seen.reference == expected && replace(seen, expected, stamp);
    }
}
