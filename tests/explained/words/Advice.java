import java.lang.invoke.*;
import java.util.*;
import java.util.concurrent.atomic.*;

public class Advice {
    static class Counter {
        static int count;

        public static void main(String[] args) throws Exception {
            Runnable work = () -> { for (int i = 0; i < 2; i++) count++; };
            Thread other = new Thread(work);
            other.start();
            work.run();
            other.join();
        }
    }

    static class Published {
        static class Point { int x; Point(int x) { this.x = x; } }
        static Point shared;

        public static void main(String[] args) {
            new Thread(() -> shared = new Point(3)).start();
            Point seen = shared;
            assert seen == null || seen.x == 3;
        }
    }

    static class Handle {
        static volatile int flag;
        static final VarHandle FLAG;
        static {
            try { FLAG = MethodHandles.lookup().findStaticVarHandle(Handle.class, "flag", int.class); }
            catch (ReflectiveOperationException e) { throw new Error(e); }
        }

        public static void main(String[] args) {
            new Thread(() -> flag = 1).start();
            System.out.println((int) FLAG.get());
        }
    }

    static class Shelf {
        static final List<String> shelf = new ArrayList<>();

        static void take() {
            synchronized (shelf) {
                try { if (shelf.isEmpty()) shelf.wait(); } catch (InterruptedException e) { }
                shelf.remove(0);
            }
        }

        public static void main(String[] args) {
            for (int i = 0; i < 2; i++) new Thread(Shelf::take, "buyer" + i).start();
            for (int i = 0; i < 2; i++) synchronized (shelf) { shelf.add("loaf" + i); shelf.notifyAll(); }
        }
    }

    static class Names {
        public static void main(String[] args) throws Exception {
            Map<String, Integer> ages = new HashMap<>();
            Thread clerk = new Thread(() -> ages.put("ann", 1));
            clerk.start();
            ages.put("bob", 2);
            clerk.join();
        }
    }

    static class Claim {
        public static void main(String[] args) throws Exception {
            AtomicBoolean taken = new AtomicBoolean();
            new Thread(() -> taken.set(true)).start();
            assert taken.compareAndSet(false, true);
        }
    }

    static class Handshake {
        static final AtomicInteger mine = new AtomicInteger(), yours = new AtomicInteger();
        static volatile int seen = -1;

        public static void main(String[] args) throws Exception {
            Thread other = new Thread(() -> { yours.set(1); seen = mine.get(); });
            other.start();
            mine.getAndIncrement();
            int own = yours.getOpaque();
            other.join();
            assert own + seen > 0;
        }
    }

    static class Overwritten {
        static int data;
        static final AtomicInteger flag = new AtomicInteger();

        public static void main(String[] args) {
            new Thread(() -> { data = 1; flag.set(1); }).start();
            new Thread(() -> { if (flag.getOpaque() == 1) flag.set(2); }).start();
            if (flag.get() == 2) System.out.println(data);
        }
    }

    static class Hits {
        public static void main(String[] args) {
            Map<String, Integer> hits = new java.util.concurrent.ConcurrentHashMap<>(Map.of("home", 0));
            Runnable visit = () -> hits.put("home", hits.get("home") + 1);
            new Thread(visit).start();
            visit.run();
        }
    }
}
