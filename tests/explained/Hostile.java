/** Source, values and output that would be markup or terminal commands if they were not escaped. */
public class Hostile {
    static String text = "";

    public static void main(String[] args) throws InterruptedException {
        Thread writer = new Thread(() -> {
            /*ESC[31m|</script><img src=x onerror=f()>*/ text = "</script><img src=x onerror=f()>|\033[31m";
        });
        writer.start();
        String seen = text;
        writer.join();
        System.out.println(seen);
        assert seen.isEmpty() : seen;
    }
}
