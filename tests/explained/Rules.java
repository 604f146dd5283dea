/** For each rule of happens-before, a program that only it keeps from seeing 0. */
public class Rules {
    static int data;

    static class Start {
        public static void main(String[] args) {
            new Thread(() -> {}).start();
            data = 1;
            new Thread(() -> System.out.println(data)).start();
        }
    }

    static class Join {
        public static void main(String[] args) throws InterruptedException {
            Thread writer = new Thread(() -> data = 1);
            writer.start();
            writer.join();
            System.out.println(data);
        }
    }

    static class Interrupt {
        public static void main(String[] args) {
            Thread reader = new Thread(() -> {
                while (!Thread.currentThread().isInterrupted()) {}
                System.out.println(data);
            });
            reader.start();
            data = 1;
            reader.interrupt();
        }
    }

    static class Monitor {
        static boolean ready;

        public static void main(String[] args) {
            new Thread(() -> {
                data = 1;
                synchronized (Monitor.class) {
                    ready = true;
                }
            }).start();
            synchronized (Monitor.class) {
                System.out.println(ready ? data : 1);
            }
        }
    }

    static class Final {
        static Final instance;
        final int value;

        Final(int value) {
            this.value = value;
        }

        public static void main(String[] args) {
            new Thread(() -> instance = new Final(1)).start();
            Final seen = instance;
            System.out.println(seen == null ? 1 : seen.value);
        }
    }

    /** No rule orders two plain loads of one variable. */
    static class Incoherent {
        public static void main(String[] args) {
            new Thread(() -> data = 1).start();
            int first = data;
            int second = data;
            System.out.println(first + " " + second);
        }
    }
}
