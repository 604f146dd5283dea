// Broken: data race, failed assertion under java
// Broken: data race under sc
// Broken: failed assertion under aarch64 aarch64-acqrel riscv64 ppc64
// Broken: passed under x86-64
// Mended: passed under all

/** Double-checked locking needs a volatile field. */
public class DoubleChecked {
    static class Config {
        int port = 80;
    }

    public static class Broken {
        static Config instance;

        static Config get() {
            Config seen = instance;
            if (seen == null) {
                synchronized (Config.class) {
                    seen = instance;
                    if (seen == null) instance = seen = new Config();
                }
            }
            return seen;
        }

        public static void main(String[] args) {
            new Thread(() -> get()).start();
            assert get().port == 80;
        }
    }

    public static class Mended {
        static volatile Config instance;

        static Config get() {
            Config seen = instance;
            if (seen == null) {
                synchronized (Config.class) {
                    seen = instance;
                    if (seen == null) instance = seen = new Config();
                }
            }
            return seen;
        }

        public static void main(String[] args) {
            new Thread(() -> get()).start();
            assert get().port == 80;
        }
    }
}
