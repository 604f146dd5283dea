// Broken*: data race under sc java
// Mended: passed under sc java

import java.util.*;
import java.util.concurrent.*;

/** What java.util.concurrent does to the program's own objects can race. */
public class Callbacks {
    static List<Integer> list() {
        List<Integer> list = new ArrayList<>();
        list.add(0);
        return list;
    }

    static BlockingQueue<Integer> queue() {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(2);
        queue.add(1);
        return queue;
    }

    public static class BrokenMethodReference {
        public static void main(String[] args) {
            List<Integer> list = list();
            CompletableFuture<Integer> one = new CompletableFuture<>(), other = new CompletableFuture<>();
            one.thenAccept(list::add);
            other.thenAccept(list::add);
            new Thread(() -> one.complete(1)).start();
            other.complete(2);
        }
    }

    public static class BrokenDrain {
        public static void main(String[] args) {
            List<Integer> list = list();
            BlockingQueue<Integer> one = queue(), other = queue();
            new Thread(() -> one.drainTo(list)).start();
            other.drainTo(list);
        }
    }

    public static class BrokenArray {
        public static void main(String[] args) {
            Integer[] array = new Integer[1];
            BlockingQueue<Integer> one = queue(), other = queue();
            new Thread(() -> one.toArray(array)).start();
            other.toArray(array);
        }
    }

    public static class Mended {
        public static void main(String[] args) {
            List<Integer> list = Collections.synchronizedList(list());
            BlockingQueue<Integer> one = queue(), other = queue();
            new Thread(() -> one.drainTo(list)).start();
            other.drainTo(list);
        }
    }
}
