import java.util.*;

public class GameOfLife {
    record Cell(int x, int y) {
        Iterable<Cell> around() {
            return () -> new Iterator<>() {
                int i;
                public boolean hasNext() {
                    return i < 9;
                }
                public Cell next() {
                    if (i == 4) i++;
                    return new Cell(x + i % 3 - 1, y + i++ / 3 - 1);
                }
            };
        }
    }

    public static void main(String[] args) {
        Set<Cell> live =
                new HashSet<>(List.of(new Cell(1, 0), new Cell(2, 0), new Cell(0, 1), new Cell(1, 1), new Cell(1, 2)));
        for (int g = 0; g < 60; g++) {
            Map<Cell, Integer> n = new HashMap<>();
            live.forEach(c -> c.around().forEach(a -> n.compute(a, (k, v) -> v == null ? 1 : v + 1)));
            Set<Cell> old = live;
            n.entrySet().removeIf(e -> e.getValue() != 3 && !(e.getValue() == 2 && old.contains(e.getKey())));
            live = new HashSet<>(n.keySet());
        }
        System.out.println(live.size() + " " + live);
    }
}
