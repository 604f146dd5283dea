// Lost*: lost update under sc java
// LostVolatile: lost update under all
// Racing: data race under sc java
// Mended*: passed under sc java aarch64

import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

/** A store that is computed from an old value must not replace a newer one. */
public class Updates {
    static final Map<String, Integer> counts = new ConcurrentHashMap<>();
    static final AtomicLong atomic = new AtomicLong();
    static volatile int count, version;
    static volatile List<Integer> listeners = new ArrayList<>();
    static int plain;

    static void both(Runnable first, Runnable second) {
        new Thread(first).start();
        second.run();
    }

    static void twice(Runnable task) { both(task, task); }

    static synchronized int get() { return plain; }

    static synchronized void set(int value) { plain = value; }

    public static class LostVolatile {
        public static void main(String[] args) { twice(() -> count++); }
    }

    public static class LostToAtomicUpdate {
        public static void main(String[] args) { both(atomic::incrementAndGet, () -> atomic.set(atomic.get() * 2)); }
    }

    public static class LostBetweenCriticalSections {
        public static void main(String[] args) { twice(() -> set(get() + 1)); }
    }

    public static class LostCopy {
        public static void main(String[] args) {
            twice(() -> {
                List<Integer> copy = new ArrayList<>(listeners);
                copy.add(1);
                listeners = copy;
            });
        }
    }

    public static class LostFirstEntry {
        public static void main(String[] args) {
            twice(() -> {
                Integer old = counts.get("word");
                counts.put("word", old == null ? 1 : old + 1);
            });
        }
    }

    public static class LostLargeEntry {
        public static void main(String[] args) {
            Map<Integer, Long> sums = Collections.synchronizedMap(new HashMap<>(Map.of(500, 1000L)));
            twice(() -> sums.put(500, sums.getOrDefault(500, 0L) + 1000));
        }
    }

    public static class LostElement {
        public static void main(String[] args) {
            List<Integer> cells = new Vector<>(List.of(1));
            twice(() -> cells.set(0, cells.get(0) + 1));
        }
    }

    public static class Racing {
        public static void main(String[] args) { twice(() -> plain++); }
    }

    public static class MendedByLock {
        public static void main(String[] args) {
            twice(() -> {
                synchronized (counts) {
                    count++;
                    counts.put("word", counts.getOrDefault("word", 0) + 1);
                }
            });
        }
    }

    public static class MendedOneWriter {
        public static void main(String[] args) { both(() -> { version++; count++; version++; }, () -> plain = count); }
    }

    public static class MendedSeqlockWriters {
        public static void main(String[] args) {
            twice(() -> {
                long seen;
                do seen = atomic.get() & ~1L; while (!atomic.compareAndSet(seen, seen + 1));
                count++;
                atomic.set(seen + 2);
            });
        }
    }

    public static class MendedMemo {
        public static void main(String[] args) {
            twice(() -> {
                Integer known = counts.get("word");
                if (known == null) counts.put("word", 1000);
            });
        }
    }
}
