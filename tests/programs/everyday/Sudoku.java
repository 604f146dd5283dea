import java.util.*;

public class Sudoku {
    enum Digit { ONE, TWO, THREE, FOUR }

    static boolean solve(Digit[][] g, int p, int[] steps) {
        if (p == 16) return true;
        int r = p / 4, c = p % 4;
        if (g[r][c] != null) return solve(g, p + 1, steps);
        EnumSet<Digit> free = EnumSet.allOf(Digit.class);
        for (int i = 0; i < 4; i++) {
            free.remove(g[r][i]);
            free.remove(g[i][c]);
            free.remove(g[r / 2 * 2 + i / 2][c / 2 * 2 + i % 2]);
        }
        for (Digit d : free) {
            steps[0]++;
            g[r][c] = d;
            if (solve(g, p + 1, steps)) return true;
        }
        g[r][c] = null;
        return false;
    }

    public static void main(String[] args) {
        Digit[][] g = new Digit[4][4];
        g[0][3] = Digit.ONE;
        g[2][1] = Digit.valueOf("FOUR");
        int[] steps = {0};
        System.out.println(solve(g, 0, steps) + " " + steps[0]);
        System.out.println(Arrays.deepToString(g).replace("], ", "]\n"));
        Map<Digit, List<Integer>> where = new EnumMap<>(Digit.class);
        for (int p = 15; p >= 0; p--) where.computeIfAbsent(g[p / 4][p % 4], d -> new ArrayList<>()).add(0, p);
        System.out.println(where.values() + " " + where.keySet().containsAll(EnumSet.copyOf(Arrays.asList(g[1]))));
    }
}
