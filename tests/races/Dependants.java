// Broken*: failed assertion under sc java aarch64
// Mended: passed under sc java aarch64

import java.util.concurrent.CompletableFuture;

/** Another thread may be running a future's dependant when complete returns. */
public class Dependants {
    static volatile int runs;

    static CompletableFuture<Void> race(CompletableFuture<Integer> future, Runnable other) {
        CompletableFuture<Void> dependant = future.thenRun(() -> runs++);
        new Thread(other).start();
        return dependant;
    }

    public static class BrokenJoin {
        public static void main(String[] args) {
            CompletableFuture<Integer> future = new CompletableFuture<>();
            race(future, future::join);
            future.complete(1);
            assert runs == 1;
        }
    }

    public static class BrokenSecondCompletion {
        public static void main(String[] args) {
            CompletableFuture<Integer> future = new CompletableFuture<>();
            race(future, () -> future.complete(2));
            if (future.complete(1)) assert runs == 1;
        }
    }

    public static class BrokenLateCancel {
        public static void main(String[] args) {
            CompletableFuture<Integer> future = new CompletableFuture<>();
            race(future, () -> { if (future.isDone()) future.cancel(false); });
            future.complete(1);
            assert runs == 1;
        }
    }

    public static class Mended {
        public static void main(String[] args) {
            CompletableFuture<Integer> future = new CompletableFuture<>();
            CompletableFuture<Void> dependant = race(future, future::join);
            future.complete(1);
            dependant.join();
            assert runs == 1;
        }
    }
}
