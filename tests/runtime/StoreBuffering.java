/** Races two threads on fresh volatile fields, and counts the races in which both read 0. */
public class StoreBuffering {
    static final int BATCH = 10_000;

    static final class Race {
        volatile int x, y;
        int first, second;
    }

    static volatile Race[] batch;
    static volatile int arrived, started, finished;

    public static void main(String[] args) throws InterruptedException {
        int batches = Integer.parseInt(args[0]) / BATCH;
        Thread other = new Thread(() -> {
            for (int round = 1; round <= batches; round++) {
                arrived = round;
                while (started != round) Thread.yield();
                for (Race race : batch) {
                    race.y = 1;
                    race.second = race.x;
                }
                finished = round;
            }
        });
        other.start();
        int races = 0, neither = 0;
        for (int round = 1; round <= batches; round++) {
            Race[] fresh = new Race[BATCH];
            for (int i = 0; i < BATCH; i++) fresh[i] = new Race();
            batch = fresh;
            while (arrived != round) Thread.yield();
            started = round;
            for (Race race : fresh) {
                race.x = 1;
                race.first = race.y;
            }
            while (finished != round) Thread.yield();
            for (Race race : fresh) {
                races++;
                if (race.first == 0 && race.second == 0) neither++;
            }
        }
        System.out.println(races + " races, " + neither + " of 0, 0");
    }
}
