// Broken*: data race, failed assertion under java
// Mended: passed under all

/** A class's initialisation publishes its objects only to the threads that use the class. */
public class LeakedConstant {
    static class Config {
        int size = 42;
    }

    static class Holder {
        static final Config CONFIG = new Config();
        static final int[] TABLE = {42};
    }

    public static class BrokenField {
        static Config leaked;

        public static void main(String[] args) {
            new Thread(() -> leaked = Holder.CONFIG).start();
            Config seen = leaked;
            assert seen == null || seen.size == 42;
        }
    }

    public static class BrokenElement {
        static int[] leaked;

        public static void main(String[] args) {
            new Thread(() -> leaked = Holder.TABLE).start();
            int[] seen = leaked;
            assert seen == null || seen[0] == 42;
        }
    }

    public static class Mended {
        static volatile Config published;

        public static void main(String[] args) {
            new Thread(() -> published = Holder.CONFIG).start();
            Config seen = published;
            assert seen == null || seen.size == 42;
        }
    }
}
