import java.util.*;

public class Huffman {
    static abstract class Tree implements Comparable<Tree> {
        final int weight;

        Tree(int w) {
            weight = w;
        }

        public int compareTo(Tree o) {
            return weight - o.weight;
        }
    }

    static class Leaf extends Tree {
        final char c;

        Leaf(int w, char c) {
            super(w);
            this.c = c;
        }
    }

    static class Fork extends Tree {
        final Tree l, r;

        Fork(Tree l, Tree r) {
            super(l.weight + r.weight);
            this.l = l;
            this.r = r;
        }
    }

    static void codes(Tree t, StringBuffer prefix, SortedMap<Character, String> out) {
        if (t instanceof Leaf leaf)
            out.put(leaf.c, prefix.toString());
        else if (t instanceof Fork f) {
            codes(f.l, prefix.append('0'), out);
            prefix.setCharAt(prefix.length() - 1, '1');
            codes(f.r, prefix, out);
            prefix.deleteCharAt(prefix.length() - 1);
        }
    }

    public static void main(String[] args) {
        String text = "this is an example for huffman encoding";
        Map<Character, Integer> counts = new HashMap<>();
        for (char c : text.toCharArray()) counts.put(c, counts.getOrDefault(c, 0) + 1);
        PriorityQueue<Tree> trees = new PriorityQueue<>();
        counts.forEach((c, n) -> trees.offer(new Leaf(n, c)));
        while (trees.size() > 1) trees.offer(new Fork(trees.poll(), trees.poll()));
        TreeMap<Character, String> table = new TreeMap<>();
        codes(trees.peek(), new StringBuffer(), table);
        System.out.println(table);
        System.out.println(table.subMap('a', 'g').values() + " " + table.firstEntry() + " "
                + Math.log(table.size()) / Math.log(2));
        System.out.println(
                String.format("%16s", Integer.toBinaryString(Integer.parseInt(table.get('x'), 2))).replace(' ', '0')
                + " " + Character.getNumericValue('z') + Character.forDigit(11, 16)
                + Long.toHexString(Long.rotateLeft(-2, 7)) + Integer.signum(-4) + Integer.reverseBytes(1));
    }
}
