/** One thread writes data and raises a flag. The other spins on the flag, and must then see the data. */
public class MessagePassing {
    static int data;
    static volatile boolean ready;

    static class Writer extends Thread {
        @Override
        public void run() {
            data = 42;
            ready = true;
        }
    }

    static int read() {
        while (!ready) {
            Thread.onSpinWait();
        }
        return data;
    }

    public static void main(String[] args) {
        new Writer().start();
        System.out.println(read());
    }
}
