/** Builds one object on first use. Without `volatile`, a thread could see it half built. */
public class DoubleCheckedLocking {
    static class Settings {
        int port = 8080;
    }

    static volatile Settings instance;

    static Settings get() {
        Settings found = instance;
        if (found == null) {
            synchronized (DoubleCheckedLocking.class) {
                found = instance;
                if (found == null) {
                    instance = found = new Settings();
                }
            }
        }
        return found;
    }

    public static void main(String[] args) throws InterruptedException {
        Thread other = new Thread(() -> System.out.println(get().port));
        other.start();
        System.out.println(get().port);
        other.join();
    }
}
