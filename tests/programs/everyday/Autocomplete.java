import java.util.*;
import java.util.function.*;

public class Autocomplete {
    static class Trie {
        final NavigableMap<Character, Trie> children = new TreeMap<>();
        boolean end;

        void add(CharSequence w) {
            Trie t = this;
            for (int i = 0; i < w.length(); i++) t = t.children.computeIfAbsent(w.charAt(i), c -> new Trie());
            t.end = true;
        }

        void collect(StringBuilder p, Collection<? super String> out) {
            if (end) out.add(p.toString());
            for (var e : children.entrySet()) {
                e.getValue().collect(p.append(e.getKey()), out);
                p.setLength(p.length() - 1);
            }
        }
    }

    public static void main(String[] args) {
        Trie trie = new Trie();
        TreeSet<String> words =
                new TreeSet<>(Comparator.comparingInt(String::length).thenComparing(Function.identity()));
        Collections.addAll(words, "tea", "ten", "to", "inn", "in", "tend", "a");
        words.forEach(trie::add);
        Set<String> out = new LinkedHashSet<>();
        trie.collect(new StringBuilder(), out);
        System.out.println(out + " " + words + " " + words.ceiling("zz") + " "
                + words.descendingSet().headSet("inn", true) + " " + out.equals(words));
        Set<String> both = new HashSet<>(out);
        both.retainAll(Set.of("a", "to", "x"));
        System.out.println(both + " " + Collections.disjoint(both, List.of("in")));
        for (Iterator<String> it = words.descendingIterator(); it.hasNext();)
            if (it.next().startsWith("t")) it.remove();
        System.out.println(words.pollFirst() + words + Collections.unmodifiableNavigableSet(words).higher("in"));
    }
}
