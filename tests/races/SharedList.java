// Broken: data race, failed assertion under sc
// Mended: passed under all

import java.util.ArrayList;

/** A race inside a collection is the race of the code that shares it. */
public class SharedList {
    public static class Broken {
        static final ArrayList<String> list = new ArrayList<>(4);

        static void add(String item) { list.add(item); }

        public static void main(String[] args) throws InterruptedException {
            Thread other = new Thread(() -> add("one"));
            other.start();
            add("two");
            other.join();
            assert list.size() == 2;
        }
    }

    public static class Mended {
        static final ArrayList<String> list = new ArrayList<>(4);

        static synchronized void add(String item) { list.add(item); }

        public static void main(String[] args) throws InterruptedException {
            Thread other = new Thread(() -> add("one"));
            other.start();
            add("two");
            other.join();
            assert list.size() == 2;
        }
    }
}
