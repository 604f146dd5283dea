public class MendedFlag {
    static int data;
    static volatile boolean ready;

    public static void main(String[] args) {
        Thread writer = new Thread(() -> {
            data = 42;
            ready = true;
        });
        writer.start();
        while (!ready) {
            Thread.onSpinWait();
        }
        System.out.println(data);
    }
}
