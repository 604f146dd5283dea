public class Counter {
    static volatile int count;

    public static void main(String[] args) throws InterruptedException {
        Thread helper = new Thread(() -> count++);
        helper.start();
        count++;
        helper.join();
        System.out.println(count);
    }
}
