// Broken: deadlock under sc java aarch64
// Mended: passed under all

/** Two classes whose initialisers need each other. */
public class Initialisers {
    public static class Broken {
        static class Left {
            static int size = Right.size + 1;
        }

        static class Right {
            static int size = Left.size + 1;
        }

        public static void main(String[] args) {
            new Thread(() -> System.out.println(Left.size)).start();
            System.out.println(Right.size);
        }
    }

    public static class Mended {
        static class Left {
            static int size = Right.size + 1;
        }

        static class Right {
            static int size = Integer.parseInt("4");
        }

        public static void main(String[] args) {
            new Thread(() -> System.out.println(Left.size)).start();
            System.out.println(Right.size);
        }
    }
}
