import java.util.*;
import java.util.function.*;

public class Intervals {
    static int[][] merge(int[][] in) {
        Arrays.sort(in, (a, b) -> Integer.compare(a[0], b[0]));
        LinkedList<int[]> out = new LinkedList<>();
        for (int[] i : in) {
            if (out.isEmpty() || out.getLast()[1] < i[0])
                out.add(i.clone());
            else
                out.getLast()[1] = Math.max(out.getLast()[1], i[1]);
        }
        return out.toArray(new int[0][]);
    }

    static <T> void permute(List<T> items, int k, Consumer<List<T>> sink) {
        if (k == items.size()) sink.accept(List.copyOf(items));
        for (int i = k; i < items.size(); i++) {
            Collections.swap(items, i, k);
            permute(items, k + 1, sink);
            Collections.swap(items, k, i);
        }
    }

    public static void main(String[] args) {
        System.out.println(Arrays.deepToString(merge(new int[][] {{8, 10}, {1, 3}, {2, 6}, {15, 18}})));
        Set<List<Character>> seen = new HashSet<>();
        permute(Arrays.asList('a', 'b', 'a', 'c'), 0, seen::add);
        System.out.println(seen);
        Map<String, List<String>> anagrams = new HashMap<>();
        for (String w : "eat tea tan ate nat bat".split(" ")) {
            char[] cs = w.toCharArray();
            Arrays.sort(cs);
            anagrams.computeIfAbsent(String.valueOf(cs), k -> new ArrayList<>()).add(w);
        }
        System.out.println(new ArrayList<>(anagrams.values()));
        Integer[] boxes = {3, 1, 2};
        Arrays.sort(boxes, Collections.reverseOrder());
        boolean[][] grid = new boolean[2][2];
        Arrays.fill(grid[1], true);
        long[] memo = new long[3];
        Arrays.fill(memo, -1);
        System.out.println(Arrays.asList(boxes) + Arrays.deepToString(grid) + Arrays.toString(memo)
                + Objects.hash(1, "a", null, 2.0) + Collections.nCopies(2, "x")
                + Arrays.equals(new int[] {1}, new int[] {1}) + Collections.binarySearch(List.of(1, 3, 5), 4));
        List<Integer> deck = new ArrayList<>();
        for (int i = 1; i <= 10; i++) deck.add(i);
        Collections.shuffle(deck, new Random(7));
        System.out.println(deck);
        deck.subList(2, 6).clear();
        deck.remove(Integer.valueOf(1));
        deck.remove(1);
        System.out.println(deck);
    }
}
