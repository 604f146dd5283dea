// Mended*: passed under sc java
// Broken*: failed assertion under sc java

import java.util.*;
import java.util.concurrent.*;

/** A program whose course depends on what a JVM is free to choose is checked with several choices. */
public class Environments {
    public static class BrokenUnevenShares {
        public static void main(String[] args) {
            int workers = Runtime.getRuntime().availableProcessors();
            assert 16 / workers * workers == 16;
        }
    }

    public static class BrokenNoWorkers {
        public static void main(String[] args) {
            assert Runtime.getRuntime().availableProcessors() - 1 > 0;
        }
    }

    public static class BrokenHashOrder {
        public static void main(String[] args) {
            assert new Object().hashCode() < new Object().hashCode();
        }
    }

    public static class BrokenOtherHashOrder {
        public static void main(String[] args) {
            assert new Object().hashCode() > new Object().hashCode();
        }
    }

    public static class BrokenOneInFive {
        public static void main(String[] args) {
            assert ThreadLocalRandom.current().nextInt(5) != 3;
        }
    }

    public static class BrokenCoin {
        public static void main(String[] args) {
            Random random = new Random();
            assert random.nextBoolean() == random.nextBoolean();
        }
    }

    public static class BrokenSetOrder {
        public static void main(String[] args) {
            assert !Set.of(1, 2, 3).iterator().next().equals(2);
        }
    }

    public static class BrokenMapOrder {
        public static void main(String[] args) {
            assert Map.of("a", 1, "b", 2).toString().equals("{a=1, b=2}");
        }
    }

    public static class MendedDistinct {
        public static void main(String[] args) {
            Set<String> names = new HashSet<>();
            for (int i = 0; i < 3; i++) assert names.add(UUID.randomUUID().toString());
        }
    }

    public static class MendedSharedGenerators {
        public static void main(String[] args) {
            Random seeded = new Random(1), unseeded = new Random();
            Runnable draw = () -> System.err.print(seeded.nextInt() + unseeded.nextGaussian() + Math.random());
            new Thread(draw).start();
            draw.run();
        }
    }

    public static class MendedNewGeneratorEachTime {
        public static void main(String[] args) {
            while (new Random().nextInt(4) != 0) {}
        }
    }
}
