public class Stop {
    static boolean stopped;

    public static void main(String[] args) throws InterruptedException {
        Thread worker = new Thread(() -> {
            while (!stopped) {}
        });
        worker.start();
        stopped = true;
        worker.join();
    }
}
